import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project } from "../support/cli.ts";

const FILES = {
  "ancalagon.toml": `model.name = "m"
run.goal = "Answer."
[roles.root]
profile = "Answering"
tools = ["edit_json"]
answer = { module = "./answer.ts", name = "Answer" }
`,
  "answer.ts": `import * as v from "valibot";
const List = v.array(v.lazy(() => List));
export const Answer = v.object({ list: List });`,
};

const nest = (levels) => "[".repeat(levels) + "]".repeat(levels);

test("a run refuses arguments that nest too deep, and keeps an answer that is at the limit", async () => {
  const edit = call("edit_json", `{"path":".task/answer.json","op":"set","pointer":"","value":${nest(20_000)}}`);
  const submit = (levels) => call("submit_answer", `{"list":${nest(levels)}}`);
  const p = await project(FILES, [edit, edit, submit(3000), submit(255)]);
  const { code, stderr } = await p.run();
  expect(code, stderr).toBe(0);
  const refused = expect.stringContaining("nested more than 256 levels deep");
  expect(p.results()).toEqual([refused, refused, refused, "Your answer is accepted."]);
  const report = await p.on("report");
  expect(report.code, report.stderr).toBe(0);
});

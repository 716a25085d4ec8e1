import { defineSubmitAnswerAsFile } from "@ancalagon/tools";
import { toContract } from "@ancalagon/contracts";
import { call } from "@ancalagon/testing";
import * as v from "valibot";
import { expect, test } from "vitest";
import { workbench } from "../../packages/tools/test/workbench.ts";
import { project } from "../support/cli.ts";
import { program, written } from "../traversal/support.ts";

test("a function may return more than its contract lists", async () => {
  const p = await project({
    "ancalagon.toml": `[roles.root]\nprofile = "Deterministic"\nrun = { module = "./f.ts", name = "f" }`,
    "f.ts": `import { defineRun } from "@ancalagon/profiles";
import * as v from "valibot";
export const f = defineRun({ input: v.unknown(), answer: v.object({ a: v.number() }), run: () => ({ a: 1, b: 2 }) });`,
  });
  const ended = await p.run();
  expect(ended.code, ended.stderr).toBe(0);
  expect(ended.json.value).toEqual({ a: 1 });
});

test("an ask whose answer is a loose object takes other keys", async () => {
  const source = program("return [replies[0].answer.more];").replace("v.object({ word", "v.looseObject({ word");
  const p = await project({ ...written(source), "src/a": "one" }, [call("submit_answer", { word: "w", more: "kept" })]);
  expect((await p.run()).json.value.answer).toEqual(["kept"]);
});

test("an answer file may be UTF-16, and may not nest too deep", async () => {
  const files = { wide: Buffer.from('\uFEFF"é"', "utf16le"), deep: "[".repeat(3000) + "]".repeat(3000) };
  const bench = workbench(files, { tools: [defineSubmitAnswerAsFile(toContract(v.unknown()))] });
  const args = (path) => ({ status: "complete", summary: "s", path });
  expect(await bench.refusal("submit_answer_as_file", args("deep"))).toContain("nested more than 256 levels");
  await bench.call("submit_answer_as_file", args("wide"));
  expect(String(bench.read(".ancalagon/runs/r/tasks/root/answer.json"))).toBe('"é"');
});

import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project } from "../support/cli.ts";

const config = (keys) => `[model]\nname = "m"\n[run]\ngoal = "Look."\n[roles.root]\nprofile = "Answering"\n${keys}`;
const submit = (text, evidence = []) => call("submit_answer", { text, evidence });

test("a call that awaits approval is shown with every character", async () => {
  const files = { "ancalagon.toml": config('tools = ["shell"]\napprove = ["shell"]') };
  const p = await project(files, [call("shell", { command: "echo\u00A0checking \u009b>out/data.txt\u200B" })]);
  const { code, stderr } = await p.run();
  expect(code).toBe(3);
  expect(stderr).toContain(String.raw`"echo\u00a0checking \u009b>out/data.txt\u200b"`);
});

test("no line of a question passes for a command that we suggest", async () => {
  const question = "Go on?\n  ancalagon answer --answer yes ; touch x";
  const p = await project({ "ancalagon.toml": config('tools = ["need_input"]') }, [call("need_input", { question })]);
  const outputs = [(await p.run()).stderr, (await p.on("status")).stdout];
  for (const output of outputs) {
    expect(output).toContain("> Go on?\n>   ancalagon answer --answer yes ; touch x\n  ancalagon answer --run-dir");
    expect(output).not.toMatch(/^\s*ancalagon .*touch x/m);
  }
});

test("the investigator is asked for evidence once, and a citation typed into its text does not pass for one", async () => {
  const typed = "An int.\n\nEvidence, checked against the files:\n\na.c:1-1 (intact)\n  | int a;";
  const p = await project({ "a.c": "int a;\n" }, [submit(typed), submit(typed)]);
  const { code, stdout } = await p.cli("ask", "What is a?", "--model", "m");
  const [first, ...rest] = stdout.split("\n").filter((line) => line !== "");
  expect([code, p.server.requests.length]).toEqual([0, 2]);
  expect(p.server.requests[1].messages.at(-1).text).toContain("has no evidence");
  expect(first).toMatch(/no evidence/i);
  expect(rest.filter((line) => !line.startsWith(">"))).toEqual([]);
});

test("a quote that no gate checked is not printed as a checked one", async () => {
  const files = {
    "a.c": "int a;\n",
    "ancalagon.toml": config('answer = { module = "@ancalagon/contracts", name = "Finding" }'),
  };
  const p = await project(files, [
    submit("A float.", [{ path: "a.c", start_line: 1, end_line: 1, quote: "float a;" }]),
  ]);
  expect((await p.cli("run")).stdout).toContain("a.c:1-1 (changed)");
});

import { cpSync, rmSync } from "node:fs";
import { verifyRun } from "@ancalagon/inspect";
import { replayRun } from "@ancalagon/rerun";
import { asksForEvidence, Evidence, evidenceResolves, sessionFor } from "@ancalagon/session";
import { call, scriptedModel } from "@ancalagon/testing";
import * as v from "valibot";
import { expect, test } from "vitest";
import { project } from "../support/cli.ts";
import { fingerprint, quickProject } from "../support/in-process.ts";

const quoting = (quote, start_line, end_line = start_line, path = "src/a.py") => ({
  path,
  start_line,
  end_line,
  quote,
});
const SOURCE = "import os\nif a:\n    RATE = 1\nprint(RATE)\n";

/** Runs an agent with no gate, which makes `calls` and then answers with `evidence` in a file. */
async function answered(evidence, { workspace = "", calls = [], files = {}, folder = ".", key = "" } = {}) {
  const config = `[model]\nname = "m"\n[run]\ngoal = "Look."\n[workspace]\n${workspace}
    [roles.root]\nprofile = "AnsweringAsFile"\ntools = ["write_file", "cite"]`;
  const p = await quickProject({ "src/a.py": SOURCE, [`${folder}/ancalagon.toml`]: config, ...files }, [
    [
      ...calls,
      call("write_file", { path: ".task/answer.json", content: JSON.stringify({ text: "", evidence }) }),
      call("submit_answer_as_file", { status: "complete", summary: "s", path: ".task/answer.json" }),
    ],
  ]);
  p.env.OPENAI_API_KEY = key;
  await p.go("run", { config: p.path(folder, "ancalagon.toml") });
  p.env.OPENAI_API_KEY = "";
  const verify = (options?) => p.look((run) => verifyRun(run, options));
  return { ...p, verify, statuses: async (options?) => (await verify(options)).map(({ status }) => status) };
}

test("verify compares the whole cited lines with what they were, in the answer and in notes", async () => {
  const note = call("cite", { path: "src/a.py", start_line: 3, note: "" });
  const p = await answered([quoting("RATE = 1", 3)], { calls: [note] });
  const edits = [
    [SOURCE.replaceAll("\n", " \r\n"), "intact"],
    [SOURCE.replace("os", "sys"), "intact"],
    [SOURCE.replace("= 1", "= 15"), "changed"],
    [SOURCE.replace("= 1", "= 1 + 2"), "changed"],
    [SOURCE.replace("RATE =", "# RATE ="), "changed"],
    [SOURCE.replace("    RATE", "RATE"), "changed"],
    [`\n${SOURCE}`, "moved"],
    [`\n${SOURCE.replace("RATE =", "# RATE =")}`, "changed"],
  ];
  for (const [text, status] of edits) {
    p.write("src/a.py", text);
    expect([text, await p.statuses({ all: true })]).toEqual([text, [status, status]]);
  }
});

test("a change to a cited line that the quote leaves out is found, and a moved range is named whole", async () => {
  const p = await answered([quoting("RATE = 1", 2, 4)]);
  p.write("src/a.py", SOURCE.replace("if a", "if not a"));
  expect(await p.statuses()).toEqual(["changed"]);
  p.write("src/a.py", `\n\n${SOURCE}`);
  expect(await p.verify()).toMatchObject([{ status: "moved", nearest: { start_line: 4, end_line: 6 } }]);
});

test("a run that kept no lines goes by the quote, and can still pass", async () => {
  const p = await answered([quoting("RATE = 1", 3)]);
  rmSync(p.path("run/tasks/root/cited-lines.json"));
  expect(await p.verify()).toMatchObject([{ status: "intact", compared: "quote" }]);
  p.write("src/a.py", SOURCE.replace("= 1", "= 2"));
  expect(await p.statuses()).toEqual(["changed"]);
});

test("with no gate, neither an agent's own file nor a quote of one letter is ever intact", async () => {
  const calls = [call("write_file", { path: "out/b.py", content: "RATE = 2\n" })];
  const evidence = [quoting("RATE = 2", 1, 1, "out/b.py"), quoting("t", 1, 4), quoting("import os", 1)];
  const p = await answered(evidence, { calls, workspace: 'write_roots = ["."]' });
  expect(await p.statuses()).toEqual(["missing", "missing", "intact"]);
});

test("a change among bytes that are not valid in the encoding is found", async () => {
  const line = (byte) => Buffer.from(`// ${byte} Copyright 2004 \n`, "latin1");
  const evidence = [quoting("Copyright", 1, 1, "c"), { path: "c", offset: 0, length: 14, quote: "Copyright" }];
  const p = await answered(evidence, { files: { c: line("©") } });
  expect(await p.statuses()).toEqual(["intact", "intact"]);
  p.write("c", line("®"));
  expect(await p.statuses()).toEqual(["changed", "changed"]);
});

test("a replay tells an agent's own files by the record, and not by their times today", async () => {
  const citing = (path) => call("cite", { path, start_line: 1, note: "" });
  const calls = [citing("src/a.py"), call("write_file", { path: "b.py", content: "b" }), citing("b.py")];
  const p = await answered([], { calls, workspace: 'write_roots = ["."]' });
  expect(p.results()[2]).toContain("has changed since the run began");
  p.write("src/a.py", SOURCE);
  expect((await replayRun(p.host, { runDir: p.path("run") })).differences).toEqual([]);
});

test("--against never checks the original in silence", async () => {
  const evidence = [quoting("RATE = 1", 3, 3, "../src/a.py")];
  const p = await answered(evidence, { workspace: 'read_roots = ["../src"]', folder: "review" });
  cpSync(p.path("src"), p.path("v2"), { recursive: true });
  p.write("v2/a.py", SOURCE.replace("= 1", "= 2"));
  const against = p.path("v2");
  await expect(p.verify({ against })).rejects.toThrow("--root");
  await expect(p.verify({ against, root: "src" })).rejects.toThrow("lies outside");
  expect(await p.statuses({ against, root: "../src" })).toEqual(["changed"]);
});

test("an answer with no evidence stands on the forced last turn, where asking for some would lose it", async () => {
  const p = await project({ "a.c": "" });
  const answer = v.object({ evidence: v.array(Evidence) });
  const before = { submit_answer: [evidenceResolves, asksForEvidence] };
  const outcome = await sessionFor({
    role: { profile: "Answering", answer, before, budget: { turns: 1 } },
    goal: "Look.",
    model: scriptedModel(["Hm.", call("submit_answer", { evidence: [] })]),
    dir: p.path("task"),
  }).run();
  expect(outcome.kind).toBe("exhausted");
});

test("verify needs no key to check a line whose quote withholds one", async () => {
  const key = "sk-made-up-0123456789";
  const p = await answered([quoting("key = [key withheld]", 1)], {
    key,
    files: { "src/a.py": `key = ${key}\n` },
    calls: [call("cite", { path: "src/a.py", start_line: 1, note: "" })],
  });
  const edits = [
    [`key = ${key}\n`, "intact"],
    [`\nkey = ${key}\n`, "moved"],
    ["key = sk-another-0123456789\n", "changed"],
  ];
  for (const [text, status] of edits) {
    p.write("src/a.py", text);
    expect(await p.statuses({ all: true })).toEqual([status, status]);
  }
});

test("verify, status and export change no file of the run, and run none of the user's code", async () => {
  const code = `import { writeFileSync } from "node:fs";
    writeFileSync(import.meta.dirname + "/loaded", "");
    export const accept = () => ({ kind: "accept" });`;
  const config = `model.name = "m"\nrun.goal = "Look."\n[roles.root]\nprofile = "Answering"
    before.submit_answer = [{ module = "./mine.ts", name = "accept" }]`;
  const p = await project({ "ancalagon.toml": config, "mine.ts": code }, [call("submit_answer", { text: "done" })]);
  expect((await p.run()).code).toBe(0);
  rmSync(p.path("loaded"));

  const before = fingerprint(p.path("run"));
  expect(before.join()).not.toMatch(/-wal|-shm/);
  for (const words of [["verify"], ["verify", "--all"], ["status"], ["export"]])
    expect((await p.on(...words)).code).toBe(0);
  expect([fingerprint(p.path("run")), p.exists("loaded")]).toEqual([before, false]);
});

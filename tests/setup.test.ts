import { readdirSync, renameSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project } from "./support/cli.ts";
import { answer, tree } from "./support/tree.ts";

const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$/m;

test("what init writes runs as it is, and is never overwritten", async () => {
  const evidence = (quote) => [{ path: "a.c", start_line: 1, end_line: 1, quote }];
  const report = (quote) => ({ summary: "A limit.", findings: [{ claim: "It is 5.", evidence: evidence(quote) }] });
  const p = await project(
    { "a.c": "int limit = 5;" },
    ["invented", "limit = 5"].map((quote) => call("submit_answer", report(quote))),
  );
  expect((await p.cli("init")).code).toBe(0);
  expect((await p.cli("check")).stdout).toContain("investigator (Answering");

  const { code, json, stderr } = await p.cli("run");
  expect([code, json]).toEqual([0, report("limit = 5")]);
  expect(stderr).toContain("1 of 1 quote did not match");
  expect(readdirSync(p.path(".ancalagon/runs"))).toEqual([expect.stringMatching(/^r_\d{8}-\d{6}$/)]);
  expect((await p.cli("migrate")).stdout).toContain("is up to date");

  p.write("contracts.ts", "// mine");
  expect((await p.cli("init")).code).toBe(2);
  expect(p.read("contracts.ts")).toBe("// mine");
});

test("with no config, a read-only investigator answers with checked evidence, and a terminal gets only text", async () => {
  const finding = (quote) => {
    const evidence = [{ path: "a.c", start_line: 2, end_line: 2, quote }];
    return call("submit_answer", { text: "It \u001b[2Jreturns\u0007 7.", evidence });
  };
  const p = await project({ "a.c": "int f() {\n  return 7;\n}\n" }, [finding("return 8;"), finding("return 7;")]);
  const { code, stdout, stderr } = await p.cli("run", "--goal", "What does f do?", "--model", "small");

  expect([code, stdout]).toEqual([
    0,
    "> It \\u001b[2Jreturns\\u0007 7.\n\nEvidence, checked against the files:\n\na.c:2-2 (intact)\n  | return 7;\n",
  ]);
  expect(stderr).not.toContain("\u001b");
  expect(p.server.requests[0].body.model).toBe("small");
  expect(p.server.requests[0].tools).not.toEqual(expect.arrayContaining([expect.stringMatching(/write|edit|shell/)]));
});

test("every fault of a config is listed at once by its key, and nothing is started", async () => {
  const p = await project({
    "ancalagon.toml": `[model]\nname = "m"\n[limits]\nmax_dept = 2\n[workspace]\nread_roots = ["./nowhere"]
      [run]\nrole = "a"
      [roles.a]\nprofile = "Answering"\ntools = ["read_fil", "idle", "delegate_b", "delegate_c"]\nmodel = "cheap"
      answer = { module = "./shapes.ts", name = "notASchema" }
      before.write_file = [{ module = "./broken.ts", name = "hook" }]
      [roles.b]\nbehavior = "x"\ninput = { module = "./absent.ts", name = "X" }`,
    "shapes.ts": 'console.log("loading"); export const notASchema = 3;',
    "broken.ts": "export const hook = (;",
  });
  const { code, stdout, stderr } = await p.cli("run");
  for (const fault of [
    "limits.max_dept: unknown key. Did you mean max_depth?",
    "workspace.read_roots[0]: ./nowhere does not exist",
    'roles.a.tools: there is no tool "read_fil". Available: read_file',
    "roles.a.tools: the profile already brings idle",
    "roles.a.tools: delegate_c names no role",
    "roles.a.tools: this role delegates but cannot collect",
    "roles.a.model: there is no [models.cheap]",
    "roles.a.answer: notASchema in ./shapes.ts is not a valibot schema",
    "roles.a.before.write_file: this role has no tool write_file",
    "roles.a.before.write_file[0]: cannot load ./broken.ts",
    "roles.b.behavior: unknown key. Did you mean behaviour?",
    "roles.b.profile: missing",
    "roles.b.input: cannot load ./absent.ts",
    "run.goal: missing",
  ]) {
    expect(stderr).toContain(fault);
  }
  expect(stderr).toContain("ancalagon.toml has 14 faults");
  expect(stderr).not.toMatch(STACK_TRACE);
  expect([code, stdout, p.exists(".ancalagon")]).toEqual([2, "", false]);
});

test.each([
  ["bad TOML", { "ancalagon.toml": "[run]\ngoal = oops" }, [], "ancalagon.toml, line 2"],
  ["a Windows path", { "ancalagon.toml": '[workspace]\nhome = "C:\\Users"' }, [], "forward slashes"],
  ["UTF-16", { "ancalagon.toml": Buffer.from(`\uFEFF${tree()}`, "utf16le") }, [], "Save it as UTF-8"],
  ["no model", {}, ["--goal", "g"], "--model NAME"],
  ["a config that is not there", {}, ["--config", "x.toml"], "x.toml does not exist"],
  ["a folder of other files", { "ancalagon.toml": tree(), "d/mine": "" }, ["--run-dir", "d"], "neither empty nor"],
  ["an unknown flag", {}, ["--gaol", "g"], "Did you mean --goal?"],
])("%s is a usage error with a remedy", async (_, files, args, remedy) => {
  const { code, stderr } = await (await project(files)).cli("run", ...args);
  expect(stderr).toContain(remedy);
  expect(stderr).not.toMatch(STACK_TRACE);
  expect(code).toBe(2);
});

test("a config saved on Windows runs, and a run goes on after it or its project has moved", async () => {
  const p = await project(
    {
      "old/ancalagon.toml": `\uFEFF${tree({ leadTools: '"read_file"' }).replaceAll("\n", "\r\n")}`,
      "old/f.txt": "here",
    },
    [
      call("need_input", { question: "Ready?" }),
      call("need_input", { question: "Sure?" }),
      [call("read_file", { path: "f.txt" }), answer("done")],
    ],
  );
  expect((await p.cli("run", "--config", "old/ancalagon.toml", "--run-dir", "old/run")).code).toBe(3);
  renameSync(p.path("old"), p.path("new"));
  await p.cli("answer", "--run-dir", "new/run", "--answer", "Yes.");
  expect((await p.cli("run", "--run-dir", "new/run")).stderr).toContain("Sure?");

  renameSync(p.path("new/run"), p.path("run"));
  await p.on("answer", "--answer", "Yes.");
  expect((await p.run()).stderr).toContain("name its config with --config");
  expect((await p.run("--config", "new/ancalagon.toml")).code).toBe(0);
  expect(p.results().at(-2)).toContain("here");
});

test("an unreachable model is named with its address, and the run can be continued", async () => {
  const p = await project({ "ancalagon.toml": tree().replace("[limits]", "max_retries = 0\n[limits]") });
  const { code, stderr } = await p.run();
  expect(stderr).toContain("127.0.0.1:9");
  expect(stderr).toContain("ancalagon run --run-dir run");
  expect(code).toBe(3);
});

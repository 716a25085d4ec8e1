import { cpSync, rmSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project } from "./support/cli.ts";
import { answer } from "./support/tree.ts";

const RUN = '[model]\nname = "scripted"\n[run]\ngoal = "Look around."\n';

test("an answer's evidence is gated, then verified against other checkouts", async () => {
  const quoting = (path, quote) => ({ path: `src/${path}`, start_line: 1, end_line: 1, quote });
  const proof = ["a", "b", "c", "d"].map((name) => quoting(name, `${name}();`));
  const submit = (content) => [
    call("edit_json", { path: ".task/answer.json", op: "set", pointer: "/proof", value: content }),
    call("submit_answer_as_file", { status: "complete", summary: "s", path: ".task/answer.json" }),
  ];
  const p = await project(
    {
      "ancalagon.toml": `${RUN}[roles.root]\nprofile = "AnsweringAsFile"\ntools = ["cite", "edit_json"]
        answer = { module = "./shape.ts", name = "Shape" }
        before.submit_answer_as_file = [{ module = "@ancalagon/tools", name = "evidenceResolves" }]`,
      "shape.ts": `import { Evidence } from "@ancalagon/contracts"; import * as v from "valibot";
        export const Shape = v.object({ proof: v.array(Evidence) });`,
      ...Object.fromEntries(proof.map(({ path, quote }) => [path, `${quote}  \r\n`])),
    },
    [
      [call("cite", { path: "src/a", start_line: 1, note: "calls a" }), ...submit([quoting("a", "z();")])],
      submit(proof),
    ],
  );
  expect((await p.run()).code).toBe(0);
  expect(p.results()[2]).toContain("proof[0] (src/a, line 1): The quote is not in that range");
  expect(p.lines("run/tasks/root/citations.jsonl")).toMatchObject([{ evidence: proof[0], note: "calls a", agent: 1 }]);
  const same = await p.on("verify", "--all");
  expect([same.code, same.stdout]).toEqual([0, expect.stringMatching(/citations.jsonl\[0\].*\n5 citations: 5 intact/)]);

  cpSync(p.path("src"), p.path("v2/src"), { recursive: true });
  p.write("v2/src/b", "\nb();\n");
  p.write("v2/src/c", "e();\n");
  rmSync(p.path("v2/src/d"));
  for (const flags of [
    ["--against", "v2"],
    ["--against", "v2/src", "--root", "src"],
  ]) {
    const { code, json } = await p.on("verify", "--json", ...flags);
    expect(json.citations.map(({ at, status }) => `${at} ${status}`)).toEqual([
      "proof[0] intact",
      "proof[1] moved",
      "proof[2] changed",
      "proof[3] missing",
    ]);
    expect(code).toBe(1);
  }
  expect(p.server.requests).toHaveLength(2);
});

test("the config's encoding, exclusions and line rules reach the tools of the built command", async () => {
  const toml = String.raw`${RUN}[workspace]
    encoding = "latin1"
    exclude = ["secret.*"]
    [line_rules.jcl]
    extensions = [".jcl"]
    symbols = [{ kind = "step", pattern = '^//(?<name>\w+) +EXEC' }]
    [roles.root]
    profile = "Answering"
    tools = ["find_symbol", "structural_search", "query_json", "file_type", "read_file", "ripgrep", "shell"]`;
  const files = {
    "a.JCL": "//pay EXEC PGM=X\n",
    "a.py": Buffer.from("def pay(): f('é')", "latin1"),
    "secret.py": "def pay(): 0",
  };
  const p = await project({ ...files, "a.json": "[1]", "ancalagon.toml": toml }, [
    [
      call("find_symbol", { name: "pay" }),
      call("structural_search", { pattern: "f($X)" }),
      call("query_json", { path: "a.json", filter: "length" }),
      call("file_type", { path: "a.json" }),
      call("read_file", { path: "a.py" }),
      call("read_file", { path: "secret.py" }),
      call("ripgrep", { pattern: "def" }),
      call("shell", { command: "cat secret.py a.py" }),
    ],
    answer("done"),
  ]);
  expect((await p.run()).code).toBe(0);
  expect(p.results().slice(0, 8)).toEqual([
    expect.stringMatching(/^a.JCL:1: step pay.*\na.py:1: function pay.*\n\[/),
    expect.stringMatching(/^a.py:1: f\('é'\)\n/),
    "1",
    expect.stringContaining("utf-8 text"),
    "1\tdef pay(): f('é')",
    expect.stringContaining("is excluded"),
    "a.py:1:def pay(): f('é')\n[Skipped 1 excluded path.]",
    expect.stringMatching(/shown as latin1.*\ncat: secret.py: Permission denied\ndef pay\(\): f\('é'\)$/),
  ]);

  p.write("ancalagon.toml", toml.replace("latin1", "ebcdic").replace("(?<name>", "("));
  const { code, stderr } = await p.cli("check");
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/symbols\[0\].pattern: must have[^]*workspace.encoding: .*cp037/),
  ]);
});

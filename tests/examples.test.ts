import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, launch, project, REPOSITORY } from "./support/cli.ts";

const example = (name) => join(REPOSITORY, "examples", name);

test("investigate answers from its recording, with quotes that are in the real source", async () => {
  const p = await project({});
  const cwd = example("investigate");
  const args = [BIN, "run", "--run-dir", p.path("run")];
  const { code, json, stderr } = await launch(process.execPath, args, { cwd, env: p.env }).ended;

  expect(stderr.split("\n")[0]).toContain("recorded replies (model-written)");
  expect(code).toBe(0);
  expect(json.defences.map(({ concern }) => concern)).toEqual([
    "prototype pollution",
    "stack overflow",
    "lost precision",
  ]);
  for (const { path, quote } of json.defences.flatMap(({ evidence }) => evidence)) {
    expect(readFileSync(join(cwd, path), "utf8")).toContain(quote);
  }
  expect(p.query("select name from tasks where parent = 'root' and status = 'completed'")).toHaveLength(3);
});

test("embed-one-agent finds the contradiction, and makes no bus", async () => {
  const p = await project({});
  const options = { cwd: example("embed-one-agent"), env: { ...p.env, TMPDIR: p.dir } };
  const { code, stdout } = await launch(process.execPath, ["main.ts"], options).ended;

  expect(stdout).toContain("notes/importer.md: It says");
  expect(code).toBe(0);
  const written = readdirSync(p.dir, { recursive: true }).join("\n");
  expect(written).toContain("outcome-1.json");
  expect(written).not.toContain("bus.db");
});

test("profile-package has its guess refused, and answers after reading", async () => {
  const p = await project({});
  const args = [BIN, "run", "--run-dir", p.path("run")];
  const { code, stdout } = await launch(process.execPath, args, { cwd: example("profile-package"), env: p.env }).ended;

  expect(code).toBe(0);
  expect(stdout).toContain("8443");
  expect(p.results()[0]).toContain("submit_answer was not offered");
});

test("spawner-package collects what a shell script wrote", async () => {
  const p = await project({});
  const cwd = example("spawner-package");
  const env = { ...p.env, PATH: `${cwd}/node_modules/.bin:${p.env.PATH}` };
  const { code } = await launch("sh", ["demo.sh", "--run-dir", p.path("run")], { cwd, env }).ended;

  expect(code).toBe(0);
  expect(p.results().join("\n")).toContain("it wraps at 9999");
  expect(p.exists("run/tasks/bseq/transcript.jsonl")).toBe(false);
});

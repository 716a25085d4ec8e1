import { join } from "node:path";
import { call } from "@ancalagon/testing";
import { expect, inject } from "vitest";
import { launch, project, REPOSITORY } from "../support/cli.ts";
import { USER_ENV } from "./machine.ts";

/** A `project` far from the checkout, with a user's environment. */
export async function elsewhere(files, script?) {
  const p = await project({ ".npmrc": `@ancalagon:registry=${inject("registry")}\n`, ...files }, script);
  const env = {
    ...USER_ENV,
    OPENAI_BASE_URL: p.env.OPENAI_BASE_URL,
    XDG_CACHE_HOME: inject("cache"),
    // A clone installs for itself, and then finds the checkout's build of the same sources.
    TURBO_CACHE_DIR: process.env.TURBO_CACHE_DIR ?? join(REPOSITORY, ".turbo/cache"),
  };
  const attempt = ([program, ...args], cwd = p.dir) => launch(program, args, { cwd, env }).ended;
  async function must(words, cwd?) {
    const result = await attempt(words, cwd);
    expect(result.code, `${words.join(" ")}\n${result.stdout}${result.stderr}`).toBe(0);
    return result;
  }
  return { ...p, attempt, must };
}

const FILES = {
  "ancalagon.toml": `
[model]
name = "scripted"

[run]
goal = "Lead the study."

[traversal]
role = "asked"

[roles.asked]
profile = "Answering"

[roles.root]
profile = "Answering"
answer = { module = "./contracts.ts", name = "Finding" }
tools = ["delegate_reader", "collect_task", "delegate_counter"]

[roles.reader]
profile = "Answering"
tools = ["ripgrep", "outline", "structural_search", "query_json", "check_traversal"]

[roles.counter]
profile = "Deterministic"
run = { module = "./walk.ts", name = "walk" }
`,
  "contracts.ts": `import * as v from "valibot";
import { Risk, Label } from "./risk";
export const label: Label = "finding";
export const Finding = v.object({ risk: v.enum(Risk) });`,
  "risk.ts": `export enum Risk { Low = "low", High = "high" }\nexport type Label = string;`,
  "walk.ts": `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
export const walk = defineTraversal({
  input: v.object({}),
  answer: v.object({ doubled: v.number() }),
  touchpoints: { count: { input: v.string(), answer: v.object({ n: v.number() }), instructions: "Count." } },
  async walk(_, { ask }) {
    const reply = await ask("count", "the locks");
    return { doubled: reply.kind === "answered" ? reply.answer.n * 2 : -1 };
  },
});`,
  "src/lock.c": "int unlock(int key) {\n  return check(key,\n    7);\n}\n",
  "src/keys.json": '{ "keys": [20, 22] }',
};

const SCRIPT = {
  "Lead the study": [
    [
      call("delegate_reader", { task_id: "read", goal: "Read the lock." }),
      call("delegate_counter", { task_id: "count", goal: "Walk.", input: {} }),
      call("idle", { until: "all" }),
    ],
    call("collect_task"),
    call("submit_answer", { risk: "high" }),
  ],
  "Read the lock": [
    [
      call("ripgrep", { pattern: "unlock", paths: ["src"] }),
      call("outline", { path: "src/lock.c" }),
      call("structural_search", { pattern: "check($$$)", paths: ["src"] }),
      call("query_json", { path: "src/keys.json", filter: ".keys | add" }),
      call("check_traversal", { program: FILES["walk.ts"].replace("export const walk =", "export default") }),
    ],
    call("submit_answer", { text: "Read." }),
  ],
  "": [call("submit_answer", { n: 321 })],
};

/** A folder with a job that needs every part of the command that is not plain JavaScript in its bundle. */
export const withJob = (files = {}) => elsewhere({ ...FILES, ...files }, SCRIPT);

/** Runs that job with the command that `ancalagon` starts, and gives what it printed. */
export async function doJob(p, ancalagon) {
  const result = await p.must([...ancalagon, "run", "--run-dir", "run", "--json"]);
  expect(result.json).toMatchObject({ kind: "completed", value: { risk: "high" } });
  const [found, outline, shapes, sum, sandboxed] = p.results("read");
  expect(found).toContain("int unlock");
  expect(outline).toMatch(/1-4.*unlock/);
  expect(shapes).toContain("src/lock.c:2-3");
  expect(sum).toMatch(/^42\b/);
  expect(sandboxed).toContain("The program passes");
  expect(p.results().join("\n")).toMatch(/"doubled": ?642/);
  return result;
}

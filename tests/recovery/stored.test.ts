import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { BIN, launch, project } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";
import { answer } from "../support/tree.ts";

const alone = (tools) => `[model]
name = "scripted"
[run]
goal = "GOAL"
[roles.root]
profile = "Answering"
tools = [${tools}]
`;
const refusal = (words) => ({ code: 2, stderr: expect.stringContaining(words) });
const ask = call("need_input", { question: "Go on?" });

test("a run goes on only with the code that it started with, unless the change is accepted", async () => {
  const manifest = (version) => JSON.stringify({ name: "dep", version, type: "module", main: "index.js" });
  const files = {
    "ancalagon.toml": alone('"need_input", { module = "./tools.ts", name = "greet" }'),
    "tools.ts": `import * as v from "valibot";
      import { mark } from "dep";
      import { word } from "./lib/word.ts";
      export const greet = { name: "greet", description: "", input: v.object({}), run: () => word + mark };`,
    "lib/word.ts": 'export const word = "hello";',
    "node_modules/dep/package.json": manifest("1.0.0"),
    "node_modules/dep/index.js": 'export const mark = "!";',
  };
  const p = await project(files, [ask, call("greet"), answer("done")]);
  const stored = () => JSON.parse(p.read("run/config.json"));
  await p.run();
  await p.on("answer", "--answer", "Yes.");
  const sha256 = createHash("sha256").update(files["lib/word.ts"]).digest("hex");
  expect(stored().modules).toMatchObject({ "./lib/word.ts": { sha256 }, dep: { version: "1.0.0" } });

  p.write("node_modules/dep/package.json", manifest("1.0.1"));
  expect(await p.run()).toMatchObject(refusal("changed since this run started: dep."));
  p.write("lib/word.ts", 'console.error("NEW CODE RAN"); export const word = "bye";');
  const refused = await p.run();
  expect(refused).toMatchObject(refusal("./lib/word.ts"));
  expect([refused.stderr.includes("NEW CODE RAN"), p.server.requests.length]).toEqual([false, 1]);

  expect((await p.run("--accept-changes")).code).toBe(0);
  expect(p.results()[1]).toBe("bye!");
  expect(stored().changes).toMatchObject([{ key: "modules", from: { "./lib/word.ts": { sha256 } } }]);
});

test("a newer format is refused and left alone, and an older one names `migrate`", async () => {
  const p = await project({ "ancalagon.toml": alone('"need_input"') }, [ask]);
  await p.run();
  const config = p.read("run/config.json");
  const claim = (format) => p.write("run/config.json", JSON.stringify({ ...JSON.parse(config), format }));

  claim(999);
  for (const command of ["run", "migrate"]) expect(await p.on(command)).toMatchObject(refusal("newer Ancalagon"));
  expect(JSON.parse(p.read("run/config.json")).format).toBe(999);
  claim(0);
  expect(await p.run()).toMatchObject(refusal("ancalagon migrate --run-dir run"));

  p.write("run/config.json", config);
  using bus = new DatabaseSync(p.path("run/bus.db"));
  bus.exec("insert into kysely_migration values ('9999-later', '')");
  expect(await p.on("status")).toMatchObject(refusal("newer Ancalagon"));
});

test("a write that the system cuts short stops the run with the cause, and it can be continued", async () => {
  let length = 3_000_000;
  const p = await project({ "ancalagon.toml": alone("") }, [() => ["x".repeat(length), answer("done")]]);
  // No file may pass 1 or 2 MB, as the shell counts blocks. The reply does, and so is torn.
  const limited = ["-c", 'ulimit -f 2000; exec "$@"', "sh", process.execPath, BIN, "run", "--run-dir", "run"];
  const { code, stderr } = await launch("/bin/sh", limited, { cwd: p.dir, env: p.env }).ended;
  expect(stderr).toMatch(/could not be written: EFBIG.*transcript\.jsonl/);
  expect(code).toBe(3);

  length = 1;
  expect((await p.run()).json).toMatchObject({ kind: "completed", value: { text: "done" } });
  expect(p.read("run/tasks/root/transcript.jsonl.torn")).toContain("xxxx");
});

test("a finished run refuses another goal, and does not begin afresh when its bus is lost", async () => {
  const p = await quickProject({ "ancalagon.toml": alone("") }, [answer("done")]);
  await p.go();
  expect((await p.go("run", { goal: "GOAL" })).outcome.kind).toBe("completed");
  await expect(p.go("run", { goal: "Something else" })).rejects.toThrow("has another goal");
  rmSync(p.path("run/bus.db"));
  await expect(p.go()).rejects.toThrow("bus.db is missing or empty");
  expect(p.server.requests).toHaveLength(1);
});

test("a run whose folder cannot be made is a fault of usage", async () => {
  const p = await quickProject({ "ancalagon.toml": alone(""), file: "" }, []);
  await expect(p.go("file/run")).rejects.toThrow(/folder cannot be made.*--run-dir/);
});

import { readFileSync, writeFileSync } from "node:fs";
import { cancelTask, compactTask, findTask, handOverTask, noteTask } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project, until } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";
import { config, hangsOnce, idle, killAll, never } from "./support.ts";

const ROLE = 'profile = "Standing"\ntools = ["list_dir"]';
const FILES = { "ancalagon.toml": config(ROLE) };
const SUMMARY = call("write_checkpoint", { established: ["the port is 8443"] });
const look = call("list_dir", { path: "." });

/** Looks around once, and from then on idles. */
function script(summary = () => SUMMARY) {
  let turns = 0;
  return ({ force }) => (force ? summary() : ++turns === 1 ? ["old words", look] : idle);
}
const onRoot = (p, act, ...rest) => p.steer(async (run) => act(run, await findTask(run, "root"), ...rest));
const checkpoints = (p) => p.transcript().filter(({ role }) => role === "checkpoint");
const lastView = (p) => JSON.stringify(p.server.requests.at(-1).messages);

test("a handover takes no working turn, and with no instructions not even a timer gets one", async () => {
  const toml = config(`${ROLE}\nwake_after_s = 3600`);
  const p = await quickProject({ "ancalagon.toml": toml }, script());
  const stop = new AbortController();
  await p.go("run", {
    signal: stop.signal,
    onTick: async ({ bus }) => (await bus.task("root")).status === "idling" && stop.abort(),
  });
  expect(await onRoot(p, handOverTask)).toEqual({ kind: "done", through: 5 });

  await p.steer(({ bus }) => bus.enqueue("root", ["idling"], { source: "supervisor", summary: "its time has come" }));
  expect((await p.go()).outcome.summary).toContain("waiting for the operator");
  expect(p.server.requests).toHaveLength(3);
  expect(p.query("select * from model_calls where status = 'answered'")).toHaveLength(3);
});

test.for([
  { why: "its timer is told of the timer", afterS: 3600, expected: [1, 2] },
  { why: "a round that follows at once is told of no timer", afterS: 0, expected: [0, 1] },
])("a task that format 1 had queued for $why", async ({ afterS, expected }) => {
  const p = await quickProject({ "ancalagon.toml": config(`${ROLE}\nwake_after_s = 3600`) }, () => idle);
  async function runUntilIdle() {
    const stop = new AbortController();
    const onTick = async ({ bus }) => (await bus.task("root")).status === "idling" && stop.abort();
    await p.go("run", { signal: stop.signal, onTick });
  }
  await runUntilIdle();
  await p.steer(({ bus }) => bus.enqueue("root", ["idling"], { source: "supervisor", summary: "its time has come" }));
  const stored = p.path("run/config.json");
  writeFileSync(stored, JSON.stringify({ ...JSON.parse(readFileSync(stored, "utf8")), format: 1 }));
  const slept = p.path("run/tasks/root/outcome-1.json");
  writeFileSync(slept, readFileSync(slept, "utf8").replace('"after_s": 3600', `"after_s": ${afterS}`));

  await runUntilIdle();
  expect([p.transcript().filter(({ wake }) => wake === "timer").length, p.server.requests.length]).toEqual(expected);
});

test("after a handover, a note is enough for a task that had asked a question", async () => {
  const replies = [call("need_input", { question: "?" }), idle];
  const files = { "ancalagon.toml": config('profile = "Standing"\ntools = ["need_input"]') };
  const p = await quickProject(files, ({ force }) => (force ? SUMMARY : replies.shift()));
  await p.go();
  await onRoot(p, handOverTask);
  await onRoot(p, noteTask, "Now the parser.");
  expect((await p.go()).outcome.kind).toBe("idling");
  expect(lastView(p)).toMatch(/the port is 8443.*Now the parser/);
});

test("a handover refuses a task that is to run, or that has not read a note", async () => {
  const p = await quickProject(FILES, script());
  await p.go();
  p.write("run/tasks/root/notes/0001.json", '{ "id": 1, "origin": "operator", "text": "x" }');
  await expect(onRoot(p, handOverTask)).rejects.toThrow("has not read note 1");
  await onRoot(p, noteTask, "More.");
  await expect(onRoot(p, handOverTask)).rejects.toThrow("is queued");
});

test.for([compactTask, handOverTask])(
  "%o leaves the history as it was on an empty summary, and on a cancel",
  async (act) => {
    const summaries = [() => [], () => onRoot(p, cancelTask).then(never)];
    const p = await quickProject(
      FILES,
      script(() => summaries.shift()()),
    );
    await p.go();
    const before = p.transcript();
    expect(await onRoot(p, act)).toMatchObject({ kind: "failed", reason: expect.stringContaining("did not call") });
    expect(await onRoot(p, act)).toMatchObject({ kind: "failed", reason: expect.stringContaining("cancelled") });
    expect(p.transcript()).toEqual(before);
  },
);

test.for([["compact"], ["handover", "Now the parser."]])(
  "SIGKILL during %s loses nothing, and it can be given again",
  async (words) => {
    const summary = hangsOnce(SUMMARY);
    const p = await quickProject(FILES, script(summary));
    await p.go();
    const before = p.transcript();
    const first = p.start(...words, "--run-dir", "run");
    await until(() => summary.isHeld);
    await killAll(p, first);
    expect(p.transcript()).toEqual(before);

    expect((await p.on(...words)).code).toBe(0);
    if (words[0] === "compact") await onRoot(p, noteTask, "Now the parser.");
    await p.go();
    expect(p.transcript().slice(0, before.length)).toEqual(before);
    expect(lastView(p)).toMatch(/ROOT.*the port is 8443.*Now the parser/);
    expect(lastView(p)).not.toContain("old words");
  },
);

test("SIGKILL during the harness's own compaction loses no turn", async () => {
  const summary = hangsOnce(SUMMARY);
  let turns = 0;
  const p = await project({ "ancalagon.toml": config(`${ROLE}\n[limits]\ncompact_above_tokens = 3000`) }, ({ force }) =>
    force ? summary() : [`${++turns} ${"w".repeat(4000)}`, turns < 5 ? look : idle],
  );
  const first = p.startRun();
  await until(() => summary.isHeld);
  await killAll(p, first);
  expect(checkpoints(p)).toEqual([]);

  expect((await p.run()).json.kind).toBe("idling");
  expect(p.transcript().filter(({ role }) => role === "assistant")).toHaveLength(turns);
  expect(lastView(p)).toContain("the port is 8443");
});

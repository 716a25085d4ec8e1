import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { openBus } from "@ancalagon/bus";
import { TIMER_NOTE } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import { fakeClock } from "@ancalagon/testing";
import { expect, it, onTestFinished } from "vitest";
import { hasAlarm } from "./conditions.ts";
import { Waker } from "./waker.ts";

const CAUSE = { source: "supervisor", summary: "" } as const;

/** Makes a run whose root sleeps until `wake`, with the children a and b at work. */
async function newSleeper(given) {
  const runDir = PurePath.of(mkdtempSync(`${tmpdir()}/wake-`));
  const clock = fakeClock();
  const bus = openBus(runDir.join("bus.db"), clock);
  onTestFinished(async () => {
    await bus.close();
    rmSync(runDir.text, { recursive: true });
  });
  await bus.migrate();
  await bus.create({ name: "root", role: "r", awaited: true }, CAUSE);
  for (const name of ["a", "b"]) await bus.create({ name, parent: "root", role: "r", awaited: true }, CAUSE);
  for (const { agent } of await bus.claim(3)) await bus.record(agent, "running", CAUSE);
  const wake = { until: "any", news_through: 0, notes: 0, ...given };
  await bus.record(1, "idling", { ...CAUSE, wake });
  const folder = openRunFolder(DISK, runDir).task("root");

  /** Has a new waker look at the root, as a new supervisor would. Returns the reason if it woke the root. */
  async function look() {
    const waker = new Waker({ bus, fs: DISK, clock, runDir, base: runDir });
    waker.checkSoon("root");
    return (await waker.wakeDue()) ? (await bus.eventsAfter(0)).at(-1).summary : undefined;
  }
  return { runDir, clock, bus, folder, wake, look };
}

const nothing = () => undefined;
const note = ({ folder }) => folder.notes.post({ origin: "operator", text: "Hello." });
const settle =
  (status) =>
  ({ bus }) =>
    bus.record(2, status, CAUSE);
const wait =
  (ms) =>
  ({ clock }) =>
    clock.advance(ms);
const watch = ({ folder, runDir }) => folder.watches.set(runDir, "a.txt", true, { effect: "t-1", ts: "" });
const damageWatches = ({ folder }) => DISK.write(folder.paths.watches, "{");

function changeWatchedFile(run) {
  watch(run);
  DISK.write(run.runDir.join("a.txt"), "new");
}

it.each([
  ["nothing", {}, nothing, undefined],
  ["a new note", {}, note, "a note arrived"],
  ["a note that it has read", { notes: 1 }, note, undefined],
  ["one child's answer, when it waits for any", {}, settle("completed"), "there is news of its tasks"],
  ["one child's answer, when it waits for all", { until: "all" }, settle("completed"), undefined],
  ["a child's question, when it waits for all", { until: "all" }, settle("needs_input"), "there is news of its tasks"],
  ["an answer that it has seen", { news_through: 1000 }, settle("completed"), undefined],
  ["a watched file that is as it was", {}, watch, undefined],
  ["a watched file that has changed", {}, changeWatchedFile, "a.txt changed"],
  ["watches that are damaged", {}, damageWatches, "its watches could not be read"],
  ["a timer that is not due", { after_s: 60 }, wait(59_999), undefined],
  ["a timer that is due", { after_s: 60 }, wait(60_000), "its time has come"],
])("decides whether a task wakes for %s", async (...[, wake, act, reason]) => {
  const run = await newSleeper(wake);
  await act(run);
  expect(await run.look()).toBe(reason);
});

it("leaves the timer's note once, however often the task is looked at", async () => {
  const run = await newSleeper({ after_s: 60 });
  run.clock.advance(60_000);
  await run.look();
  await run.look();
  expect(run.folder.notes.after(0)).toEqual([{ id: 1, ...TIMER_NOTE }]);
});

it("leaves no second note after a crash between the timer's note and the queueing", async () => {
  const run = await newSleeper({ after_s: 60 });
  run.clock.advance(60_000);
  run.folder.notes.post(TIMER_NOTE);
  expect([await run.look(), run.folder.notes.count()]).toEqual(["a note arrived", 1]);
});

it("leaves no note for a round that follows at once", async () => {
  const run = await newSleeper({ after_s: 0 });
  expect([await run.look(), run.folder.notes.count()]).toEqual(["its time has come", 0]);
});

it.each([
  ["no timer and no watch", {}, nothing, false],
  ["a timer", { after_s: 60 }, nothing, true],
  ["a watch", {}, watch, true],
])("says whether a task with %s can wake by itself", async (...[, wake, act, expected]) => {
  const run = await newSleeper(wake);
  act(run);
  expect(hasAlarm(run.folder, run.wake)).toBe(expected);
});

import { existsSync } from "node:fs";
import { openBus } from "@ancalagon/bus";
import { runToRest, runWorker } from "@ancalagon/runtime";
import { inProcessSpawner } from "@ancalagon/spawner";
import { expect, test } from "vitest";
import { faultyHost } from "./faulty-host.ts";
import { configFor, newTrial } from "./scenario.ts";

const MOST_RUNS = 8;
const NO_FAULTS = { stuck: [], lost: [], askedAgain: [], repeated: [] };
/** Syncing to a disk would take most of the time, and a killed process loses nothing that it has written. */
const QUICK_FOLDER = existsSync("/dev/shm") ? "/dev/shm" : undefined;
const spare = () => undefined;

/** Plays the scenario to its end, one attempt at a time. Workers outlive their supervisor, as processes do. */
async function play({ worker = spare, supervisor = spare, onRest = spare }) {
  await using trial = await newTrial({ within: QUICK_FOLDER });
  const attempts = [];
  const run = (taskDir, agent) => attempts[attempts.push(runWorker(faultyHost(worker, ports), taskDir, agent)) - 1];
  let bus;
  const ports = {
    spawner: inProcessSpawner({}, { run }),
    openBus: (path) => ({ ...(bus ??= openBus(path)), close: spare }),
  };
  const options = { config: configFor({ url: trial.server.url, atOnce: 1 }), base: trial.base, runDir: trial.runDir };
  let outcome;
  for (let runs = 0; runs < MOST_RUNS && outcome?.kind !== "completed"; runs++) {
    const stopped = (error) => ({ outcome: { kind: "stopped", summary: error.message } });
    ({ outcome } = await runToRest(faultyHost(supervisor, ports), options).catch(stopped));
    onRest(outcome);
    if (outcome.kind !== "stopped") await trial.operate(faultyHost(spare, ports));
  }
  await Promise.allSettled(attempts);
  await bus.close();
  return { faults: trial.faults(outcome), resolved: trial.resolved };
}

/** Plays once for each write, with `planFor(isDue)` striking there. Gives the writes, and what the operator resolved. */
async function sweep(planFor, stride = 1) {
  const found = { writes: [], resolved: [] };
  for (let target = 0; ; target += stride) {
    const writes = [];
    const { faults, resolved } = await play(planFor((write) => writes.push(write) === target + 1));
    expect(faults, `struck at write ${target}, ${writes[target]}`).toEqual(NO_FAULTS);
    if (target >= writes.length) return found;
    found.writes.push(writes[target]);
    found.resolved.push(...resolved);
  }
}

const SLOW = { timeout: 600_000, concurrent: true };

test("a worker killed before any one of its writes loses nothing and repeats nothing", SLOW, async () => {
  const { writes, resolved } = await sweep((isDue) => ({ worker: (write) => isDue(write) && "kill" }));
  expect(writes).toEqual(
    expect.arrayContaining(["transcript.jsonl", "ledger.jsonl", "effects.log", "commit of enqueue", "bus.collect"]),
  );
  // For each of the three effects: killed before it or the sync of its intent, and before either of the two writes of its result.
  expect(resolved.filter((decision) => decision === "not_happened")).toHaveLength(6);
  expect(resolved.filter((decision) => decision === "happened")).toHaveLength(6);
});

test("a supervisor killed before any one of its writes loses nothing and repeats nothing", SLOW, async () => {
  const { writes } = await sweep((isDue) => ({ supervisor: (write) => isDue(write) && "kill" }));
  expect(writes).toEqual(
    expect.arrayContaining([
      "config.json",
      "bus.migrate",
      "bus.claim",
      "spawner.spawn",
      "spawner.exited",
      "bus.record",
    ]),
  );
});

test.for([
  ["nothing can be written", /^spawner/],
  ["only the bus can be written", /^(spawner|bus|commit)/],
])("a disk so full that %s stops the run with the cause, and it can be continued", SLOW, async ([, spared]) => {
  const full = Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  const planFor = (isDue) => {
    let isFull = false;
    const strike = (write) => !spared.test(write) && (isFull = isDue(write) || isFull) && full;
    function onRest({ summary }) {
      if (isFull) expect(summary).toContain(full.message);
      isFull = false;
    }
    return { worker: strike, supervisor: strike, onRest };
  };
  expect((await sweep(planFor, 17)).writes.length).toBeGreaterThan(4);
});

// Plays the long scenario once, and at each write takes an image of what a loss of power would leave. Then it goes on from each image.
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { openBus } from "@ancalagon/bus";
import { DISK, PurePath } from "@ancalagon/fs";
import { prepareFollowUp } from "@ancalagon/rerun";
import { lookAtRun, runToRest, runWorker } from "@ancalagon/runtime";
import { inProcessSpawner } from "@ancalagon/spawner";
import { openTaskFolder } from "@ancalagon/store";
import { listResults } from "@ancalagon/transcript";
import { HOST } from "@ancalagon/worker";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { faultyHost } from "./faulty-host.ts";
import { findFollowUp, QUESTION } from "./long-scenario.ts";
import { newTrial, writeProject } from "./scenario.ts";
import { createVolatileDisk, writeImage } from "./volatile-disk.ts";

const MOST_RUNS = 40;
const QUICK_FOLDER = existsSync("/dev/shm") ? "/dev/shm" : undefined;
const spare = () => undefined;

function seeded(seed) {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: 1, max: 9999 })), { seed, numRuns: 10_007 });
  let at = 0;
  return () => numbers[at++ % numbers.length] / 10_000;
}

async function openTrial(at?) {
  const trial = await newTrial({ within: QUICK_FOLDER, isLong: true, at });
  writeProject(trial.base, 3, true);
  const env = {
    PATH: process.env.PATH,
    OPENAI_BASE_URL: trial.server.url,
    XDG_STATE_HOME: `${trial.base}/ancalagon.toml`,
  };
  // Nothing is remembered of the user, since a file stands where that folder would be.
  return { ...trial, host: { ...HOST, env } };
}

/** Takes the run and its follow-up to their answers, and returns the run's outcome. `strike` is as `faultyHost` takes it. */
async function finish(trial, { fs = DISK, strike = spare, onOpen = spare, onEvents = spare } = {}) {
  const attempts = [];
  const run = (taskDir, agent) => attempts[attempts.push(runWorker(newHost("worker"), taskDir, agent)) - 1];
  function open(path, clock, own) {
    const bus = openBus(path, clock, own);
    onOpen(path);
    return bus;
  }
  const ports = { fs, host: trial.host, openBus: open, spawner: inProcessSpawner({}, { run }) };
  const newHost = (side) => faultyHost((write) => strike(write, side), ports);
  const onTick = async ({ bus, folder }) => onEvents(folder.dir, await bus.eventsAfter(0));

  async function reachAnswer(options) {
    for (let runs = 1; ; runs++) {
      const { outcome } = await runToRest(newHost("supervisor"), { ...options, onTick });
      if (outcome.kind === "completed" || runs === MOST_RUNS) return outcome;
      await trial.operate(newHost("operator"));
    }
  }

  const { runDir, base } = trial;
  try {
    const isNew = !existsSync(`${runDir}/config.json`);
    const outcome = await reachAnswer({ runDir, config: isNew ? `${base}/ancalagon.toml` : undefined });
    if (outcome.kind !== "completed") return outcome;
    const side = findFollowUp(runDir) ?? (await prepareFollowUp(newHost("operator"), QUESTION, { runDir })).dir;
    const next = await reachAnswer({ runDir: side });
    return next.kind === "completed" ? outcome : next;
  } finally {
    await Promise.allSettled(attempts);
  }
}

const listTasks = (runDir) =>
  globSync(`${runDir}/**/tasks/*/transcript.jsonl`).map((path) => openTaskFolder(DISK, PurePath.of(dirname(path))));

/** Lists the turns whose replies have been acted on: a message follows, or the ledger or the bus names one of their calls. */
function listActedOn(runDir, keys) {
  return listTasks(runDir).flatMap((folder) => {
    const messages = folder.transcript.read();
    const effects = [...keys, ...folder.ledger.read().flatMap(({ effect }) => effect ?? [])];
    const isActedOn = ({ seq, turn }) => seq < messages.length || effects.some((key) => key.startsWith(turn));
    return messages.filter((message) => message.role === "assistant" && isActedOn(message)).map(({ turn }) => turn);
  });
}

/** Plays the scenario on a volatile disk. Returns a moment for each write, with its image and with what must have survived. */
async function record({ random, killShare = 0, forgets }) {
  await using trial = await openTrial();
  const disk = createVolatileDisk(PurePath.of(trial.base), forgets);
  const moments = [];
  const reported = {};
  const blows = seeded(7);
  function strike(write, side) {
    const keys = Object.values(reported).flatMap((events) => events.flatMap(({ key }) => key ?? []));
    const actedOn = listActedOn(trial.runDir, keys);
    moments.push({ base: trial.base, write, image: disk.takeImage(random), actedOn, reported: { ...reported } });
    return side === "worker" && blows() < killShare ? "kill" : undefined;
  }
  const onEvents = (dir, events) => (reported[dir.relativeTo(PurePath.of(trial.base))] = events);
  const outcome = await finish(trial, { fs: disk.fs, strike, onOpen: (path) => disk.addDatabase(path), onEvents });
  strike("the end");
  expect(Object.values(trial.faults(outcome)).flat()).toEqual([]);
  return moments;
}

/** Lists what an image lacks, of what had been acted on or reported when it was taken. */
async function findMissing({ base, runDir, host }, { actedOn, reported }) {
  const tasks = listTasks(runDir);
  const saved = new Set(tasks.flatMap(({ transcript }) => transcript.read().map(({ turn }) => turn)));
  const missing = actedOn.filter((turn) => !saved.has(turn)).map(() => "a reply that was acted on");
  for (const { transcript, access } of tasks) {
    const reads = listResults(transcript.read()).filter(({ name, status }) => name === "read_file" && status === "ok");
    if (access.read().length < reads.length) missing.push("the record of a read");
  }
  for (const [dir, events] of Object.entries(reported)) {
    await lookAtRun(host, { runDir: `${base}/${dir}` }, async ({ bus, folder }) => {
      const kept = await bus.eventsAfter(0);
      if (kept.length < events.length) missing.push("an event that was reported");
      const records = `${base}/${dir}/tasks/walk/asks.jsonl`;
      const asks = existsSync(records) ? readFileSync(records, "utf8") : "";
      const isUnrecorded = ({ task, parent }) => parent === "walk" && !asks.includes(task.slice("walk.".length));
      if (kept.some(isUnrecorded)) missing.push("the record of an ask");
      const ended = kept.filter(({ source }) => source === "worker");
      if (!ended.every(({ task, agent }) => folder.task(task).outcome(agent).find())) missing.push("an outcome");
    });
  }
  return missing;
}

/** Lists what the finished run's books lack: a saved reply that is not counted, or an output that a result points to. */
async function findUnaccounted({ runDir, host }, lengths) {
  return lookAtRun(host, { runDir }, async ({ bus, folder }) => {
    const spending = await bus.spending();
    return (await bus.tasks()).flatMap(({ name }) => {
      const { transcript, dir } = folder.task(name);
      const messages = transcript.read();
      const used = messages.reduce((sum, { usage }) => sum + (usage ? usage.input + usage.output : 0), 0);
      const counted = spending.reduce((sum, { task, tokens }) => sum + (task === name ? tokens : 0), 0);
      const isSaved = ({ saved, text }) => {
        const path = dir.join(saved.replace(".task/", "")).text;
        return existsSync(path) && readFileSync(path, "utf8") === text;
      };
      // Only an attempt can be sent to an output, so a task that never ran again need not have them.
      const hasOutputs = messages.length === lengths.get(dir.text) || listResults(messages).every(isSaved);
      return [...(counted < used ? [`tokens of ${name}`] : []), ...(hasOutputs ? [] : [`an output of ${name}`])];
    });
  });
}

function fingerprint({ image }) {
  const hash = createHash("sha256");
  for (const { path, content = "", length } of image) hash.update(`${path} ${length}\0`).update(content);
  return hash.digest("hex");
}

/** Yields what went wrong after each loss of power. Of moments that leave the same image, the last had the most to lose. */
async function* sweep(moments) {
  for (const moment of new Map(moments.map((each) => [fingerprint(each), each])).values()) {
    await using trial = await openTrial(moment.base);
    writeImage(moment.image, trial.base);
    const lengths = new Map(listTasks(trial.runDir).map(({ dir, transcript }) => [dir.text, transcript.read().length]));
    const faults = await findMissing(trial, moment);
    if (faults.length === 0) {
      const outcome = await finish(trial).catch((error) => ({ kind: "stopped", summary: error.stack }));
      faults.push(
        ...Object.entries(trial.faults(outcome)).flatMap(([kind, all]) => all.map((one) => `${kind}: ${one}`)),
      );
    }
    if (faults.length === 0) faults.push(...(await findUnaccounted(trial, lengths)));
    yield { at: `write ${moments.indexOf(moment)}, ${moment.write}`, faults, resolved: trial.resolved };
  }
}

const SLOW = { timeout: 900_000 };

test.for([
  ["drops all that was not synced", { random: () => 0 }],
  ["tears what was not synced", { random: seeded(1) }],
  ["comes after workers were killed", { random: () => 0, killShare: 0.03 }],
] as const)("a loss of power that %s loses nothing and repeats nothing, at any write", SLOW, async ([name, plan]) => {
  const moments = await record(plan);
  const decisions = new Set();
  let count = 0;
  for await (const { at, faults, resolved } of sweep(moments)) {
    expect(faults, at).toEqual([]);
    for (const decision of resolved) decisions.add(decision);
    count++;
  }
  console.log(`A loss of power that ${name}: ${moments.length} writes, ${count} different images.`);
  expect(decisions).toEqual(new Set(["happened", "not_happened"]));
  expect(moments.map(({ write }) => write)).toEqual(
    expect.arrayContaining(["sync", "effects.log", "asks.jsonl", "cited-lines.json", "bus.closeCall"]),
  );
});

test.for([
  ["transcript.jsonl", "a reply that was acted on"],
  ["ledger.jsonl", "repeated: "],
  ["access.jsonl", "the record of a read"],
  ["bus.db-wal", "an event that was reported"],
])("the sweep notices when %s is not synced", SLOW, async ([name, expected]) => {
  // The bus's first syncs are kept, since without its tables nothing could be read.
  let syncs = 0;
  const forgets = (path) => path.name === name && (name !== "bus.db-wal" || ++syncs > 2);
  const moments = await record({ random: () => 0, forgets });
  const start = moments.findIndex(({ write }) => write === "effects.log");
  const found = await Array.fromAsync(
    sweep(moments.slice(start + 1, start + 2).concat(moments.findLast(({ write }) => write === "effects.log"))),
  );
  expect(found.flatMap(({ faults }) => faults).join("\n")).toContain(expected);
});

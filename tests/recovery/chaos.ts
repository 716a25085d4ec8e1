// Sends SIGKILL at random to the real supervisors and workers of real runs, and counts what was lost. Linux only.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { cpSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { HOST } from "@ancalagon/worker";
import * as fc from "fast-check";
import { findFollowUp, QUESTION } from "./long-scenario.ts";
import { newTrial, writeProject } from "./scenario.ts";

const BIN = `${import.meta.dirname}/../../apps/cli/bin/ancalagon.js`;
const [MOST_KILLS_A_RUN, MOST_RUNS_AT_ONCE] = [60, 5];
/** So many strike at one run side by side, each at its own moments. */
const STRIKERS = 3;
/** Once the killing has stopped, a run that needs more than this is stuck. */
const PATIENCE = { runs: 8, ms: 180_000 };

const { values: flags } = parseArgs({
  options: { kills: { type: "string", default: "1000" }, seed: { type: "string", default: "1" } },
});
if (![flags.kills, flags.seed].every((flag) => /^\d+$/.test(flag)))
  throw new Error("--kills and --seed take a whole number.");

const wanted = Number(flags.kills);

/** When each kill comes and whom it hits. Starting up is most of a worker's life, so most are timed from a model call. */
const Blow = fc.record({ cue: fc.nat(3), delay: fc.nat(100), side: fc.nat(4), pick: fc.nat(99) });
const blows = fc.sample(fc.noBias(Blow), { seed: Number(flags.seed), numRuns: 1 + wanted * 4 });
let dealt = 0;

const kills = { supervisor: 0, worker: 0, spare: 0 };
const parts = { traversal: 0, compaction: 0, "follow-up": 0, other: 0 };
const totalKills = () => kills.supervisor + kills.worker;

/** What `read` finds in one of a process's entries, or "" once the process has gone. */
function about(pid, entry, read) {
  try {
    return read(`/proc/${pid}/${entry}`, "latin1");
  } catch (error) {
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes(error.code)) return "";
    throw error;
  }
}

/** The live processes of one trial, known by a variable that only they have inherited. */
function processesOf(mark) {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && about(name, "environ", readFileSync).includes(`CHAOS_TRIAL=${mark}`))
    .map(Number);
}

/** A worker that has a task writes to that task's log. One that was started ahead of need has nothing to lose. */
function kindOf(pid, { supervisor }) {
  if (pid === supervisor) return "supervisor";
  return /stderr-\d+\.log$/.test(about(pid, "fd/2", readlinkSync)) ? "worker" : "spare";
}

/** Returns the part of the scenario that a worker is at, by the path of its log. */
function partOf(pid) {
  const log = about(pid, "fd/2", readlinkSync);
  if (log.includes("/follow-up-")) return "follow-up";
  if (log.includes("/tasks/walk")) return "traversal";
  return log.includes("/tasks/reader/") ? "compaction" : "other";
}

function kill(pid) {
  try {
    return process.kill(pid, "SIGKILL");
  } catch (error) {
    if (error.code === "ESRCH") return false;
    throw error;
  }
}

/** Kills until enough have died or `signal` aborts. No process is counted twice. */
async function strike(state, signal) {
  const { dead } = state;
  while (dead.size < MOST_KILLS_A_RUN) {
    const { cue, delay, side, pick } = blows[dealt++ % blows.length];
    if (cue > 0) await once(state.model, "request", { signal });
    await sleep(cue > 0 ? delay : delay * 10, undefined, { signal });
    if (totalKills() === wanted) return;
    const kind = ["supervisor", "spare"][side] ?? "worker";
    const live = processesOf(state.mark).filter((pid) => !dead.has(pid));
    const victims = live.filter((pid) => kindOf(pid, state) === kind);
    const victim = victims[pick % victims.length];
    const part = partOf(victim);
    if (victim === undefined || !kill(victim)) continue;
    if (kind === "worker") parts[part]++;
    dead.add(victim);
    kills[kind]++;
  }
}

/** One command. Gives its outcome, or undefined when it was killed. */
async function runOnce(trial, state, words) {
  const env = {
    PATH: process.env.PATH,
    OPENAI_BASE_URL: trial.server.url,
    XDG_STATE_HOME: `${trial.base}/state`,
    CHAOS_TRIAL: state.mark,
  };
  const options = { cwd: trial.base, env, timeout: PATIENCE.ms, killSignal: "SIGQUIT" } as const;
  const child = spawn(process.execPath, [BIN, ...words, "--json"], options);
  state.supervisor = child.pid;
  const [stdout, stderr, [, signal]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  if (signal === "SIGKILL") return undefined;
  return stdout === "" ? { kind: signal ? "hung" : "error", summary: stderr } : JSON.parse(stdout);
}

/** Plays the operator until the run has its answer, or is stuck. */
async function finish(trial, state, chooseWords) {
  for (let calm = 0; ;) {
    const before = state.dead.size;
    const outcome = await runOnce(trial, state, chooseWords());
    if (!outcome) continue;
    calm = state.dead.size > before ? 0 : calm + 1;
    if (["completed", "hung", "error"].includes(outcome.kind) || calm === PATIENCE.runs) return outcome;
    await trial.operate(HOST);
  }
}

/** A worker whose supervisor died before recording it leaves by itself, once it has started and seen that. */
async function orphansOf(mark) {
  for (let waited = 0; waited < 50 && processesOf(mark).length > 0; waited++) await sleep(100);
  return processesOf(mark).filter(kill);
}

/** Finishes the run, and then its follow-up. Gives the run's outcome, unless the follow-up came to none. */
async function finishBoth(trial, state) {
  const outcome = await finish(trial, state, () => ["run", "--run-dir", "run"]);
  if (outcome.kind !== "completed") return outcome;
  const next = await finish(trial, state, () => {
    const begun = findFollowUp(trial.runDir);
    return begun ? ["run", "--run-dir", begun] : ["ask", "--continue", QUESTION, "--run-dir", "run"];
  });
  return next.kind === "completed" ? outcome : next;
}

async function play() {
  const state = { mark: randomUUID(), model: new EventEmitter(), supervisor: undefined, dead: new Set() };
  await using trial = await newTrial({ isLong: true, onRequest: () => state.model.emit("request") });
  writeProject(trial.base, 3, true);

  const over = new AbortController();
  const striking = Array.from({ length: STRIKERS }, () =>
    strike(state, over.signal).catch((error) => {
      if (error.name !== "AbortError") throw error;
    }),
  );
  const outcome = await finishBoth(trial, state).finally(() => over.abort());
  await Promise.all(striking);
  const faults = { ...trial.faults(outcome), orphans: await orphansOf(state.mark) };
  if (Object.values(faults).flat().length > 0) {
    cpSync(trial.base, `${trial.base}-kept`, { recursive: true });
    console.error(`${trial.base}-kept`, faults);
  }
  return { faults, resolved: trial.resolved };
}

const runs = [];
async function playOn() {
  while (totalKills() < wanted) {
    runs.push(await play());
    console.error(`run ${runs.length}: ${totalKills()} kills so far`);
  }
}
await Promise.all(Array.from({ length: Math.min(Math.ceil(wanted / MOST_KILLS_A_RUN), MOST_RUNS_AT_ONCE) }, playOn));

const count = (kind) => runs.flatMap(({ faults }) => faults[kind]).length;
const decided = (decision) => runs.flatMap(({ resolved }) => resolved).filter((made) => made === decision).length;
console.log(`Seed ${flags.seed}: ${totalKills()} kills (${kills.worker} workers, ${kills.supervisor} supervisors) in ${runs.length} runs
Workers killed in the traversal: ${parts.traversal}; in the task that compacts: ${parts.compaction}; in the follow-up: ${parts["follow-up"]}
Kills of waiting spare workers, not counted above: ${kills.spare}
Kills inside an unsafe call: ${decided("not_happened")} before its effect, ${decided("happened")} after it
Lost results: ${count("lost")}
Saved replies asked for again: ${count("askedAgain")}
Repeated effects: ${count("repeated")}
Stuck runs: ${count("stuck")}
Orphans: ${count("orphans")}`);
process.exitCode = runs.some(({ faults }) => Object.values(faults).flat().length > 0) ? 1 : 0;

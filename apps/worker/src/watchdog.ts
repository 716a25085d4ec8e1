import { Worker } from "node:worker_threads";
import { readJson, runFiles, Seconds, taskFiles } from "@ancalagon/contracts";
import { DISK, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";

const Stored = v.object({ config: v.object({ limits: v.object({ agent_timeout_s: Seconds }) }) });
const Spec = v.object({ role: v.unknown() });

/** Matches the JSON of a role that names a module other than ours. */
const USERS_MODULE = /"module":"(?!@ancalagon\/)/;

/** A thread takes about as much CPU to start as half a short attempt does, so most short attempts go without. */
const START_AFTER_MS = 2000;

/**
 * What the thread runs. It is text so that the thread loads none of our modules. Neither a file that cannot be written
 * nor a worker that leads no process group may keep the process alive, hence the two `finally` blocks.
 */
const WATCHDOG = `
const { seconds, file, deadline } = process.getBuiltinModule("worker_threads").workerData;
setTimeout(() => {
  try {
    process.getBuiltinModule("fs").writeFileSync(file, String(seconds));
  } finally {
    try {
      process.kill(-process.pid, "SIGKILL");
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }
}, Math.max(1, deadline - Date.now()));`;

/**
 * Kills this process and its group at `agent_timeout_s`, as a supervisor would, and leaves word of why. It watches from
 * a thread of its own, because a tool that never yields would hold up a timer in this one.
 */
export function startWatchdog(taskDir: PurePath, agent: number): void {
  const { config } = readJson(DISK, runFiles(taskDir.parent.parent).config, Stored);
  const seconds = config.limits.agent_timeout_s;
  const workerData = { seconds, file: taskFiles(taskDir).timedOut(agent).text, deadline: Date.now() + seconds * 1000 };
  const start = () => new Worker(WATCHDOG, { eval: true, workerData, env: {}, execArgv: [] }).unref();
  // The harness's own code yields, but a user's may block from its first line.
  if (USERS_MODULE.test(JSON.stringify(readJson(DISK, taskFiles(taskDir).spec, Spec).role))) start();
  else setTimeout(start, Math.min(START_AFTER_MS, seconds * 500)).unref();
}

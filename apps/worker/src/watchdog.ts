import { Worker } from "node:worker_threads";
import { Seconds } from "@ancalagon/contracts";
import { DISK, type PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import * as v from "valibot";

const StoredLimits = v.object({ config: v.object({ limits: v.object({ agent_timeout_s: Seconds }) }) });

/** Matches the JSON of a role that names a module other than ours. */
const USERS_MODULE = /"module":"(?!@ancalagon\/)/;

/** A thread takes about as much CPU to start as half a short attempt does, so most short attempts go without. */
const START_AFTER_MS = 2000;

/**
 * This is what the thread runs. It is text so that the thread loads none of our modules. Neither a file that cannot be written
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
  const run = openRunFolder(DISK, taskDir.parent.parent);
  const { paths, spec } = run.task(taskDir.name);
  const { config } = run.config(StoredLimits).read();
  const seconds = config.limits.agent_timeout_s;
  const workerData = { seconds, file: paths.timedOut(agent).text, deadline: Date.now() + seconds * 1000 };
  const start = () => new Worker(WATCHDOG, { eval: true, workerData, env: {}, execArgv: [] }).unref();
  // The harness's own code yields, but a user's may block from its first line.
  if (USERS_MODULE.test(JSON.stringify(spec.read().role))) start();
  else setTimeout(start, Math.min(START_AFTER_MS, seconds * 500)).unref();
}

import { Worker } from "node:worker_threads";
import { readJson, runFiles, Seconds, timeoutFile } from "@ancalagon/contracts";
import { DISK, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";

const StoredLimit = v.object({ config: v.object({ limits: v.object({ agent_timeout_s: Seconds }) }) });

/**
 * What the thread runs. It is text so that the thread loads none of our modules. Neither a file that cannot be written
 * nor a worker that leads no process group may keep the process alive, hence the two `finally` blocks.
 */
const WATCHDOG = `
const { seconds, file } = process.getBuiltinModule("worker_threads").workerData;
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
}, seconds * 1000);`;

/**
 * Kills this process and its group at `agent_timeout_s`, as a supervisor would, and leaves word of why. It watches from
 * a thread of its own, because a tool that never yields would hold up a timer in this one.
 */
export function startWatchdog(taskDir: PurePath, agent: number): void {
  const { config } = readJson(DISK, runFiles(taskDir.parent.parent).config, StoredLimit);
  const workerData = { seconds: config.limits.agent_timeout_s, file: timeoutFile(taskDir, agent).text };
  new Worker(WATCHDOG, { eval: true, workerData, env: {}, execArgv: [] }).unref();
}

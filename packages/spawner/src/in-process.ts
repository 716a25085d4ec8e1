import { randomUUID } from "node:crypto";
import { inspect } from "node:util";
import { taskFiles, type Spawner, type Worker } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";

/**
 * Runs each attempt inside the supervisor's process, which saves starting one. A tool that exits, leaks or never
 * yields then takes the whole run with it, and attempts die with their supervisor.
 */
export function inProcessSpawner(_options: unknown, worker: Pick<Worker, "run">): Spawner<string> {
  const running = new Map<string, { readonly kill: AbortController; readonly ended: Promise<void> }>();
  return {
    spawn(taskDir, agent) {
      const handle = randomUUID();
      const kill = new AbortController();
      const ended = worker
        .run(taskDir, agent, kill.signal)
        .catch((error: unknown) => {
          if (!kill.signal.aborted) DISK.append(taskFiles(PurePath.of(taskDir)).stderr(agent), `${inspect(error)}\n`);
        })
        .finally(() => running.delete(handle));
      running.set(handle, { kill, ended });
      return Promise.resolve(handle);
    },

    alive: (handle) => Promise.resolve(running.has(handle)),

    kill(handle) {
      running.get(handle)?.kill.abort(new Error("The attempt was killed."));
      running.delete(handle);
      return Promise.resolve();
    },

    exited: async (handle) => running.get(handle)?.ended,

    close() {
      for (const { kill } of running.values()) kill.abort(new Error("The supervisor has stopped."));
      return Promise.resolve();
    },
  };
}

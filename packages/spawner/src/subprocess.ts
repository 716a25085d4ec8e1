import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { SYSTEM_CLOCK, taskFiles, type Spawner, type Worker } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { carries, groupCarries, signalGroup, TOKEN_VARIABLE } from "./identity.ts";

const Options = v.strictObject(
  {
    command: v.optional(
      v.pipe(v.array(v.string(), "command must be a list of words"), v.nonEmpty("command must not be empty")),
    ),
  },
  "the only option is command",
);

export interface ProcessHandle {
  readonly pid: number;
  readonly token: string;
}

const DEATH_POLL_MS = 5;

/**
 * Runs each attempt as a process that leads its own group and outlives the supervisor. `options.command` replaces the
 * worker with any program; it is given the task's folder and the agent's number.
 */
export function subprocessSpawner(options: unknown, worker: Omit<Worker, "run">): Spawner<ProcessHandle> {
  const [program = "", ...args] = v.parse(Options, options).command ?? worker.command;
  /** Our own children, by token, until they are reaped. Their pids cannot be reused before then. */
  const exits = new Map<string, Promise<unknown>>();
  const isAlive = ({ pid, token }: ProcessHandle) => exits.has(token) || carries(pid, token);

  return {
    async spawn(taskDir, agent) {
      const token = randomUUID();
      const env = { ...process.env, [TOKEN_VARIABLE]: token };
      const child = DISK.withLog(taskFiles(PurePath.of(taskDir)).stderr(agent), (log) =>
        spawn(program, [...args, taskDir, String(agent)], {
          cwd: worker.folder,
          env,
          stdio: ["ignore", log, log],
          detached: true,
        }),
      );
      const { pid } = child;
      if (pid === undefined) throw (await once(child, "error"))[0];
      const reaped = once(child, "exit").then(() => {
        signalGroup(pid, "SIGKILL");
        exits.delete(token);
      });
      exits.set(token, reaped);
      child.unref();
      return { pid, token };
    },

    alive: (handle) => Promise.resolve(isAlive(handle)),

    async kill(handle) {
      const { pid, token } = handle;
      if (isAlive(handle) || (signalGroup(pid, 0) && groupCarries(pid, token))) signalGroup(pid, "SIGKILL");
      while (isAlive(handle)) await SYSTEM_CLOCK.sleep(DEATH_POLL_MS);
    },

    async exited({ token }) {
      await exits.get(token);
    },
  };
}

import { once } from "node:events";
import { SYSTEM_CLOCK, taskFiles, type HandOff, type Spawner, type Worker } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { groupHasToken, readBirth, signalGroup } from "./identity.ts";
import { addSpare, dismissSpares, handToSpare, startProcess, type StartedProcess } from "./spares.ts";

const SubprocessOptions = v.strictObject(
  {
    command: v.optional(
      v.pipe(v.array(v.string(), "command must be a list of words"), v.nonEmpty("command must not be empty")),
    ),
  },
  "the only option is command",
);

/** Pids are reused, so `birth` identifies the process, and `token` whatever it leaves behind in its group. */
export interface ProcessHandle {
  readonly pid: number;
  readonly birth: string;
  readonly token: string;
}

const DEATH_POLL_MS = 5;

/** Spares start this far apart, so that they take little from the attempts. They are killed when no attempt is left. */
const RESTOCK_MS = 100;

/**
 * Runs each attempt as a process that leads its own group and outlives the supervisor. `options.command` replaces the
 * worker with any program; it is given the task's folder and the agent's number.
 */
export function subprocessSpawner(options: unknown, worker: Omit<Worker, "run">): Spawner<ProcessHandle> {
  const { command = worker.command } = v.parse(SubprocessOptions, options);
  const { folder = process.cwd(), spares = 0 } = command === worker.command ? worker : { folder: worker.folder };
  /** Our own children, by token, until they are reaped. Their pids cannot be reused before then. */
  const exits = new Map<string, Promise<unknown>>();
  const isAlive = ({ pid, birth, token }: ProcessHandle) =>
    exits.has(token) || (birth !== "" && birth === readBirth(pid));
  let restocking: NodeJS.Timeout | undefined;

  /** Keeps a spare for each attempt that runs, and one for the parent that it will wake. */
  function restock(): void {
    restocking = undefined;
    if (exits.size === 0) dismissSpares();
    else if (addSpare(command, Math.min(exits.size + 1, spares))) restockSoon();
  }

  function restockSoon(): void {
    restocking ??= setTimeout(restock, RESTOCK_MS).unref();
  }

  function begin(taskDir: string, agent: number): StartedProcess {
    const handOff: HandOff = { taskDir, agent, folder };
    return DISK.withLog(
      taskFiles(PurePath.of(taskDir)).stderr(agent),
      (log) => handToSpare(command, handOff) ?? startProcess([...command, taskDir, String(agent)], log, folder),
    );
  }

  return {
    async spawn(taskDir, agent) {
      const { child, token } = begin(taskDir, agent);
      const { pid } = child;
      if (pid === undefined) throw (await once(child, "error"))[0];
      const reaped = once(child, "exit").then(() => {
        signalGroup(pid, "SIGKILL");
        exits.delete(token);
        restockSoon();
      });
      exits.set(token, reaped);
      restockSoon();
      return { pid, birth: readBirth(pid), token };
    },

    alive: (handle) => Promise.resolve(isAlive(handle)),

    async kill(handle) {
      const { pid, token } = handle;
      if (isAlive(handle) || (signalGroup(pid, 0) && groupHasToken(pid, token))) signalGroup(pid, "SIGKILL");
      while (isAlive(handle)) await SYSTEM_CLOCK.sleep(DEATH_POLL_MS);
    },

    async exited({ token }) {
      await exits.get(token);
    },

    close() {
      clearTimeout(restocking);
      dismissSpares();
      return Promise.resolve();
    },
  };
}

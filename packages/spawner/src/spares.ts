// This file imports nothing of ours, so that a command can start a spare before it loads the rest of itself.
import { spawn, type ChildProcess } from "node:child_process";

/** A worker and what it starts carry a token of their own in this variable. */
export const TOKEN_VARIABLE = "ANCALAGON_ATTEMPT";

/** A process that leads its own group, and has `token` in its environment. */
export interface StartedProcess {
  readonly child: ChildProcess;
  readonly token: string;
}

/** Starts a process that can outlive this one. `stdio` is a log's descriptor, or "spare" for no output and a piped input. */
export function startProcess(
  [program = "", ...args]: readonly string[],
  stdio: number | "spare",
  cwd?: string,
): StartedProcess {
  const token = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, [TOKEN_VARIABLE]: token },
    stdio: stdio === "spare" ? ["pipe", "ignore", "ignore"] : ["ignore", stdio, stdio],
    detached: true,
  });
  child.unref();
  return { child, token };
}

/** Workers that have started ahead of need, each with its command. One exits when its input closes with no task in it. */
const spares = new Map<StartedProcess, string>();

const listSpares = (command: readonly string[]) => [...spares].filter(([, key]) => key === command.join("\0"));

/** Starts one more spare, unless `wanted` are waiting already. Returns true if it did. */
export function addSpare(command: readonly string[], wanted: number): boolean {
  if (listSpares(command).length >= wanted) return false;
  const spare = startProcess(command, "spare");
  const forget = () => spares.delete(spare);
  // A spare that fails is dropped. A worker that is started in its place fails in the same way, and that is reported.
  spare.child.on("error", forget).on("exit", forget).stdin?.on("error", forget);
  if (spare.child.pid !== undefined) spares.set(spare, command.join("\0"));
  return true;
}

/** Gives `task` to the spare that has waited longest, if there is one. */
export function handToSpare(command: readonly string[], task: object): StartedProcess | undefined {
  const [spare] = listSpares(command)[0] ?? [];
  if (!spare) return undefined;
  spares.delete(spare);
  spare.child.stdin?.end(JSON.stringify(task));
  return spare;
}

/** Kills every spare. */
export function dismissSpares(): void {
  for (const { child } of spares.keys()) child.kill("SIGKILL");
  spares.clear();
}

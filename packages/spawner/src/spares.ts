// This file imports nothing of ours, so that a command can start a spare before it loads the rest of itself.
import { spawn, type ChildProcess } from "node:child_process";

/** A worker and what it starts carry a token of their own in this variable. */
export const TOKEN_VARIABLE = "ANCALAGON_ATTEMPT";

/** A process that leads its own group, and has `token` in its environment. */
export interface Started {
  readonly child: ChildProcess;
  readonly token: string;
}

/** Starts a process that can outlive this one. `stdio` is a log's descriptor, or "spare" for no output and a piped input. */
export function start([program = "", ...args]: readonly string[], stdio: number | "spare", cwd?: string): Started {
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
const spares = new Map<Started, string>();

const sparesOf = (command: readonly string[]) => [...spares].filter(([, its]) => its === command.join("\0"));

/** Starts one more spare, unless `wanted` are waiting already. Tells whether it did. */
export function addSpare(command: readonly string[], wanted: number): boolean {
  if (sparesOf(command).length >= wanted) return false;
  const spare = start(command, "spare");
  const forget = () => spares.delete(spare);
  // Whatever ails a spare will ail a worker started the plain way too, and be reported then.
  spare.child.on("error", forget).on("exit", forget).stdin?.on("error", forget);
  if (spare.child.pid !== undefined) spares.set(spare, command.join("\0"));
  return true;
}

/** Gives `task` to the spare that has waited longest, if there is one. */
export function handToSpare(command: readonly string[], task: object): Started | undefined {
  const [spare] = sparesOf(command)[0] ?? [];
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

import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { Writable, type Readable } from "node:stream";
import { catchCodes, DISK, errorCode, withHandles, type PurePath } from "@ancalagon/fs";

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: PurePath;
  /** The whole environment, but for PATH and LANG. Nothing else is inherited, so no key reaches a command. */
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string | Uint8Array;
  /** In place of `input`, this function is given the command's stdin and stdout, to talk to it while it runs. */
  readonly attach?: (stdin: Writable, stdout: Readable) => void;
  /** The command gets a descriptor for each of these paths, from `FIRST_EXTRA_DESCRIPTOR` up. No link is followed. */
  readonly handles?: readonly PurePath[];
  /** The command can read these texts from the descriptors that follow those of `handles`. */
  readonly texts?: readonly string[];
  readonly timeoutMs: number;
  /** The limit on stdout and stderr together. */
  readonly maxBytes: number;
  /** The most memory that each of the command's processes may take. Only Linux enforces it. */
  readonly maxMemoryBytes?: number;
  readonly signal?: AbortSignal;
}

export interface CommandResult {
  /** Anything but "exited" means that the command was killed, and its output is partial. */
  readonly kind: "exited" | "timed_out" | "overflowed" | "aborted";
  /** Null when a signal ended the command. */
  readonly code: number | null;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

/**
 * This script becomes the command, and leaves a watcher in its process group. Descriptor 3 closes when this process dies, even by
 * SIGKILL, and the watcher then kills the group. The watcher is no child of the command, which might wait for all of
 * its children. The command's words arrive as arguments and are never parsed.
 */
const WATCHER_SCRIPT = '({ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 &); ulimit -c 0; exec "$@" 3<&-';

/** The first descriptor after the three usual ones and the watcher's. */
export const FIRST_EXTRA_DESCRIPTOR = 4;

/** How long output is awaited from a descendant that left the group. */
const DRAIN_MS = 500;

/** Kills every process in a group, if there still is one. */
function killGroup(leader: number): void {
  // macOS says EPERM of a group that holds only zombies.
  catchCodes(["ESRCH", "EPERM"], () => process.kill(-leader, "SIGKILL"), false);
}

/** Returns the shell's arguments that run a command by `script`, and the options for them. */
function describeStart(command: Command, script: string) {
  const { program, args, cwd, env, maxMemoryBytes } = command;
  // Lowering fails only when the limit is lower already.
  const limit = maxMemoryBytes ? `ulimit -d ${Math.ceil(maxMemoryBytes / 1024)} 2>/dev/null; ` : "";
  return {
    args: ["-c", limit + script, "sh", program, ...args],
    options: { cwd: cwd.text, env: { PATH: process.env.PATH ?? "/usr/bin:/bin", LANG: "C.UTF-8", ...env } },
  };
}

/** Starts a command and gives it its input. */
function start(command: Command): ChildProcess {
  const { handles = [], texts = [] } = command;
  const { args, options } = describeStart(command, WATCHER_SCRIPT);
  const child = withHandles(handles, (descriptors) =>
    spawn("/bin/sh", args, {
      ...options,
      stdio: ["pipe", "pipe", "pipe", "pipe", ...descriptors, ...texts.map(() => "pipe" as const)],
      detached: true,
    }),
  );
  for (const [index, text] of texts.entries()) {
    const pipe = child.stdio[FIRST_EXTRA_DESCRIPTOR + handles.length + index];
    if (pipe instanceof Writable) pipe.on("error", () => undefined).end(text);
  }
  // A command is free to exit without reading its input.
  child.stdin?.on("error", () => undefined);
  if (command.attach && child.stdin && child.stdout) command.attach(child.stdin, child.stdout);
  else child.stdin?.end(command.input);
  return child;
}

/** Runs a command within limits of time, output and memory. Its process group is killed before this returns. */
export async function runCommand(command: Command): Promise<CommandResult> {
  if (DISK.stat(command.cwd).kind !== "folder") throw new Error(`${command.cwd.text} is not a folder to run in`);
  const child = start(command);
  const output = { stdout: new Array<Buffer>(), stderr: new Array<Buffer>() };
  let room = command.maxBytes;
  let kind: CommandResult["kind"] = "exited";
  let hasExited = false;

  // Once the group is gone, another process may get its number.
  const kill = () => !hasExited && child.pid !== undefined && killGroup(child.pid);
  const stop = (why: CommandResult["kind"]) => {
    if (kind === "exited") kind = why;
    kill();
  };
  const abort = () => stop("aborted");
  const deadline = setTimeout(stop, command.timeoutMs, "timed_out");
  command.signal?.addEventListener("abort", abort);
  if (command.signal?.aborted) abort();

  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.on("data", (chunk: Buffer) => {
      if (room > 0) output[name].push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) stop("overflowed");
    });
  }

  return new Promise<CommandResult>((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", () => {
      clearTimeout(deadline);
      kill();
      hasExited = true;
      // The immediate lets what is already in the pipes be read, however late the timer fires.
      setTimeout(setImmediate, DRAIN_MS, () => child.stdio.forEach((stream) => stream?.destroy())).unref();
    });
    child.on("close", (code) => {
      resolve({ kind, code, stdout: Buffer.concat(output.stdout), stderr: Buffer.concat(output.stderr) });
    });
  }).finally(() => {
    clearTimeout(deadline);
    command.signal?.removeEventListener("abort", abort);
  });
}

/**
 * Does as `runCommand` does, and blocks until then. Only the command itself is killed at a limit. If this process dies first,
 * a limit on the command's processor time ends it.
 */
export function runCommandSync(command: Omit<Command, "attach" | "texts" | "signal">): CommandResult {
  const { handles = [], input, timeoutMs: timeout, maxBytes: maxBuffer } = command;
  const script = `ulimit -c 0; ulimit -t ${Math.ceil(timeout / 250)} 2>/dev/null; exec "$@"`;
  const { args, options } = describeStart(command, script);
  const { error, status, stdout, stderr } = withHandles(handles, (descriptors) => {
    const stdio = ["pipe", "pipe", "pipe", "ignore", ...descriptors] as const;
    return spawnSync("/bin/sh", args, {
      ...options,
      stdio: [...stdio],
      input,
      timeout,
      maxBuffer,
      killSignal: "SIGKILL",
    });
  });
  const cause = errorCode(error);
  if (cause === "ETIMEDOUT" || cause === "ENOBUFS")
    return { kind: cause === "ETIMEDOUT" ? "timed_out" : "overflowed", code: null, stdout, stderr };
  // A command is free to exit without reading its input.
  if (error && cause !== "EPIPE") throw error;
  return { kind: "exited", code: status, stdout, stderr };
}

import { fileURLToPath } from "node:url";
import { PurePath } from "@ancalagon/fs";
import { runCommand, type CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";
import type { Job } from "./helper-jobs.ts";

/** What one call of a tool may use. */
export interface Limits {
  readonly seconds: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
}

export const LIMITS: Limits = { seconds: 60, memoryBytes: 3 * 2 ** 30, outputBytes: 64 * 2 ** 20 };

/** A job's answer, or why it has none. */
export type Done<T> = { readonly answer: T } | { readonly why: string };

/** Runs jobs in a helper process, and gives one result for each. */
export type Helper = <T>(jobs: readonly Job[], answer: v.GenericSchema<unknown, T>) => Promise<Done<T>[]>;

/** Beside this module: in the sources, in this package's build, and in any bundle of it. */
const PROGRAM = new URL(import.meta.url.endsWith(".ts") ? "code-helper.ts" : "code-helper.js", import.meta.url);

function causeOf({ kind, stderr }: CommandResult): string {
  if (kind === "overflowed") return "too much output";
  if (/memory|Aborted|unreachable/i.test(stderr.toString())) return "out of memory";
  return `the helper failed (${/^\w*Error.*/m.exec(stderr.toString())?.[0] ?? "it was killed"})`;
}

/** A helper for one call, whose time starts now. A job that kills the process costs only its own answer. */
export function helperFor(signal: AbortSignal, limits: Limits): Helper {
  const deadline = performance.now() + limits.seconds * 1000;
  const late = { why: `out of time after ${limits.seconds} s` };
  return async function run<T>(jobs: readonly Job[], answer: v.GenericSchema<unknown, T>): Promise<Done<T>[]> {
    if (jobs.length === 0 || performance.now() >= deadline) return jobs.map(() => late);
    const result = await runCommand({
      program: process.execPath,
      args: ["--no-warnings", "--experimental-wasm-modules", fileURLToPath(PROGRAM)],
      cwd: PurePath.of("/"),
      input: JSON.stringify(jobs),
      timeoutMs: deadline - performance.now(),
      maxBytes: limits.outputBytes,
      maxMemoryBytes: limits.memoryBytes,
      signal,
    });
    signal.throwIfAborted();
    const lines = result.stdout.toString().split("\n").slice(0, -1);
    const done = lines.map((line) => ({ answer: v.parse(answer, JSON.parse(line)) }));
    const rest = jobs.slice(done.length);
    if (rest.length === 0 || result.kind === "timed_out") return [...done, ...rest.map(() => late)];
    return [...done, { why: causeOf(result) }, ...(await run(rest.slice(1), answer))];
  };
}

import { fileURLToPath } from "node:url";
import { PurePath } from "@ancalagon/fs";
import { runCommand, type CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";
import { HelperJob } from "./helper-jobs.ts";
import type { HelperLimits } from "./settings.ts";

/** A job has an answer, or the helper stopped before it gave one. `why` tells the model the cause. */
export type JobResult<T> =
  | { readonly kind: "answered"; readonly answer: T }
  | { readonly kind: "out of memory" | "stopped"; readonly why: string };

export const NO_ANSWER: JobResult<never> = { kind: "stopped", why: "no answer" };

/** The program lies beside this module: in the sources, in this package's build, and in any bundle of it. */
const PROGRAM = new URL(import.meta.url.endsWith(".ts") ? "code-helper.ts" : "code-helper.js", import.meta.url);

function explainStop({ kind, stderr }: CommandResult): JobResult<never> {
  if (kind === "overflowed") return { kind: "stopped", why: "too much output" };
  if (/memory|Aborted|unreachable/i.test(stderr.toString())) return { kind: "out of memory", why: "out of memory" };
  const cause = /^\w*Error.*/m.exec(stderr.toString())?.[0] ?? "it was killed";
  return { kind: "stopped", why: `the helper failed (${cause})` };
}

/**
 * Starts the clock for one call of a tool, and returns a function that runs jobs in a helper process. That gives one
 * result for each job, and a job that kills the process costs only its own answer. `onResult` hears of each as it comes.
 */
export function prepareHelper<T>(signal: AbortSignal, limits: HelperLimits, answer: v.GenericSchema<unknown, T>) {
  const deadline = performance.now() + limits.seconds * 1000;
  const late = (seconds: number): JobResult<T> => ({ kind: "stopped", why: `out of time after ${seconds} s` });
  return async function runJobs(jobs: readonly HelperJob[], onResult?: () => void): Promise<JobResult<T>[]> {
    const timeLeft = deadline - performance.now();
    if (jobs.length === 0 || timeLeft <= 0) return jobs.map(() => late(limits.seconds));
    const timeoutMs = Math.min(timeLeft, limits.processSeconds * 1000);
    const result = await runCommand({
      program: process.execPath,
      args: ["--no-warnings", "--experimental-wasm-modules", fileURLToPath(PROGRAM)],
      cwd: PurePath.of("/"),
      attach(input, output) {
        input.end(JSON.stringify(jobs));
        output.on("data", (chunk: Buffer) => {
          for (let at = chunk.indexOf("\n"); at !== -1; at = chunk.indexOf("\n", at + 1)) onResult?.();
        });
      },
      timeoutMs,
      maxBytes: limits.outputBytes,
      maxMemoryBytes: limits.memoryBytes,
      signal,
    });
    signal.throwIfAborted();
    const lines = result.stdout.toString().split("\n").slice(0, -1);
    const done = lines.map((line): JobResult<T> => ({ kind: "answered", answer: v.parse(answer, JSON.parse(line)) }));
    const rest = jobs.slice(done.length);
    if (rest.length === 0 || (result.kind === "timed_out" && timeoutMs === timeLeft))
      return [...done, ...rest.map(() => late(limits.seconds))];
    // The jobs before it may have used up the process's time or output, so a job is blamed only if it had all of that.
    if (result.kind !== "exited" && done.length > 0) return [...done, ...(await runJobs(rest, onResult))];
    onResult?.();
    const failure = result.kind === "timed_out" ? late(limits.processSeconds) : explainStop(result);
    return [...done, failure, ...(await runJobs(rest.slice(1), onResult))];
  };
}

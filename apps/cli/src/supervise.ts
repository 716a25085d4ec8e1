import { runToRest, type Run, type RunOptions, type RunState } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { createInterrupts } from "./interrupts.ts";
import type { ProgressView } from "./output/progress.ts";

/** This is what a command adds to the supervising of its run. */
interface Supervision {
  /** This is shown at the first Ctrl-C. */
  readonly stopping: string;
  /** Says that the run has started, and returns what shows its progress. */
  readonly begin: (run: Run) => Promise<ProgressView>;
  /** This is the run's `onRest`. It is called with the progress cleared away. */
  readonly attend?: (run: Run, state: RunState, interrupt: AbortSignal) => Promise<boolean>;
}

/** Supervises a run with its progress on stderr, until it rests or is interrupted. `interrupted` is then the exit code. */
export async function supervise(options: RunOptions, { stopping, begin, attend }: Supervision) {
  const interrupts = createInterrupts(stopping);
  let progress: ProgressView | undefined;
  const result = await runToRest(HOST, {
    ...options,
    ...interrupts.signals,
    async onStart(run) {
      // Until now nothing had started, and Ctrl-C could simply end the process.
      interrupts.listen();
      progress = await begin(run);
    },
    onTick: async () => progress?.update(),
    async onRest(run, state) {
      progress?.end();
      return attend?.(run, state, interrupts.signals.signal) ?? false;
    },
  }).finally(() => progress?.end());
  return { result, interrupted: interrupts.findExitCode() };
}

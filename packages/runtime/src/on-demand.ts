// Forking and replaying are loaded when they are called, so that no run and no worker starts slower for them.
import type { Fork, ForkOptions } from "./fork/fork.ts";
import type { Host } from "./host.ts";
import type { Replay } from "./replay/replay.ts";
import type { RunChoice } from "./run/choose-run.ts";

/** Makes a new run from the start of another, which it leaves untouched. It calls no model: `runToRest` continues it. */
export async function forkRun(host: Host, options: ForkOptions): Promise<Fork> {
  return (await import("./fork/fork.ts")).forkRun(host, options);
}

/** Runs a recorded run again with no model, and writes nothing. With `config`, that file's roles stand in for the run's. */
export async function replayRun(host: Host, choice: RunChoice): Promise<Replay> {
  return (await import("./replay/replay.ts")).replayRun(host, choice);
}

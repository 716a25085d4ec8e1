export { forkRun, type Fork, type ForkOptions } from "./fork/fork.ts";
export type { Difference } from "./replay/difference.ts";
export { replayRun, type Replay } from "./replay/replay.ts";

export { prepareFollowUp, type FollowUp, type FollowUpOptions } from "./follow-up.ts";
export { forkRun, type ForkOptions } from "./fork/fork.ts";
export { replayRun, type Replay } from "./replay/replay.ts";

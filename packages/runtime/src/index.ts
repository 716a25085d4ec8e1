export { BusError } from "@ancalagon/bus";
export { loadClient } from "@ancalagon/llm";
export { ConfigError, configJsonSchema, UsageError } from "@ancalagon/config";
export { describeRange } from "@ancalagon/tools";
export { attemptsIn, type AttemptLog } from "./attempt-log.ts";
export { attemptTask, dropKeys, runWorker, secretsIn } from "./attempt.ts";
export { boundaryOf } from "./boundary.ts";
export { check, refuseFaults, type Checked } from "./check.ts";
export { commandFor, nearby } from "./commands.ts";
export { compactTask, handOverTask, type Upkeep } from "./compact-task.ts";
export { createTask } from "./create-task.ts";
export { dispatchJob, type Accepted } from "./dispatch.ts";
export { findTask, onlyTask, taskOfAgent } from "./find-task.ts";
export { fitnessFor, type Fitness } from "./fitness.ts";
export type { Fork, ForkOptions } from "./fork/fork.ts";
export { hostWith, type AddOn, type Host, type Setting } from "./host.ts";
export { LEASE_VARIABLE } from "./lease.ts";
export { isSupervised, withLock } from "./lock.ts";
export { modelsIn, settingsFor } from "./models.ts";
export { forkRun, replayRun } from "./on-demand.ts";
export { outcomeOf, type TaskOutcome } from "./outcomes.ts";
export { findCaveat } from "./partial.ts";
export { probeModels, type Probed } from "./probe.ts";
export { CONFIG_FILE, readProject, type Project, type ProjectOptions } from "./project.ts";
export type { Difference } from "./replay/difference.ts";
export type { Replay } from "./replay/replay.ts";
export { rehearse } from "./rehearsal.ts";
export { commandsFor, distinctWaiting, reportOf, type Report, type Waiting } from "./report.ts";
export { loadRole, outlineOf } from "./roles.ts";
export { busAddressOf, busFaults, busUrl, type BusAddress } from "./run-bus.ts";
export { runToRest, type Reuse, type RunOptions, type RunResult } from "./run.ts";
export {
  chooseRun,
  lookAtRun,
  migrateRun,
  runsFolder,
  runsIn,
  withRun,
  type Run,
  type RunChoice,
} from "./run-folder.ts";
export { entryOf, withSetting } from "./setting.ts";
export { answerTask, cancelTask, decideCall, holdTask, noteTask, pauseRun, resumeRun, retryTask } from "./steer.ts";
export { findBase, type StoredConfig } from "./stored-config.ts";
export type { Watcher } from "./supervise-run.ts";
export { answerOf, verifyRun, type Verified, type VerifyOptions } from "./verify.ts";

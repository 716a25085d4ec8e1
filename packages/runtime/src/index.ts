export { BusError } from "@ancalagon/bus";
export { ConfigError, makeConfigJsonSchema, UsageError } from "@ancalagon/config";
export { loadClient } from "@ancalagon/llm";

export { formatRunCommand, shortenPath } from "./commands.ts";
export type { AddOn, AttemptContext, Host, Project, RoleContext, Run } from "./contexts.ts";
export { collectTables, createHost } from "./host.ts";
export { isRemembered, remember } from "./user-state.ts";

export { checkProject, findWorkspaceFaults, loadProject, refuseFaults } from "./project/check.ts";
export { isRounded } from "./project/input-json.ts";
export { findRole } from "./project/find-entry.ts";
export { chooseInvestigator, isInvestigator, READING_TOOLS } from "./project/investigator.ts";
export { loadBareRole, loadRole } from "./project/load-role.ts";
export { resolveModelName } from "./project/model-option.ts";
export { findDefaultAddress, findModelSettings, listModels, withRememberedEnv } from "./project/models.ts";
export { pinModules } from "./project/pins.ts";
export { probeModels, type ProbedModel } from "./project/probe.ts";
export { chooseRoots, prepareQuestion, type QuestionOptions } from "./project/question.ts";
export { CONFIG_FILE, readProject, type ProjectOptions } from "./project/read-project.ts";
export { dropKeys } from "./project/secrets.ts";
export { describeSpend, forecastSpend, isLargeSpend, type SpendForecast } from "./project/spend-forecast.ts";

export { reopenProject } from "./run/amend.ts";
export { findBusFaults, openRunBus, placeBus, readBusUrl } from "./run/bus.ts";
export { chooseRun, describeOthers, findLatestRun, findRuns, locateRuns, type RunChoice } from "./run/choose-run.ts";
export { isSupervised, lockRun } from "./run/lock.ts";
export { inheritFromRun, makeRunFolder, requireEmpty } from "./run/new-run-folder.ts";
export { allowOtherProvider, createSideRun, openSideProject, type ModelChoice } from "./run/new-side-run.ts";
export { lookAtRun, migrateRun, openRun } from "./run/open-run.ts";
export { runToRest, type Reuse, type RunOptions, type RunResult } from "./run/run-to-rest.ts";
export { findFollowedRun, findUnfinishedFollowUp, FOLLOW_UP, listSideRuns, nameSideRun } from "./run/side-runs.ts";
export { startTask, startTasks, type TaskOrder } from "./run/start-task.ts";
export { describeBase, findBase, writeStoredConfig, type Pins } from "./run/stored-config.ts";
export { findWaitingRun } from "./run/waiting-run.ts";

export type { AnswerBasis, GapRules } from "./run/state/answer-basis.ts";
export { groupAttempts, type AttemptLog } from "./run/state/attempt-log.ts";
export {
  describeCaveats,
  pickCaveats,
  readCaveats,
  STOP_REASONS,
  CITES_NOTHING,
  type Caveats,
} from "./run/state/caveats.ts";
export { makeGapFinder, quoteWords } from "./run/state/gaps.ts";
export { listNextCommands } from "./run/state/next-commands.ts";
export { readAnswer, readOutcome, readRootStatus } from "./run/state/outcomes.ts";
export { dedupeWaiting, readRunState, type RunState, type Waiting } from "./run/state/run-state.ts";
export { findAnswerOutcome, indexChildren } from "./run/state/task-tree.ts";

export { findGoalOrigin, runWorker } from "./attempt/attempt.ts";
export { makeBoundary, mountViews } from "./attempt/boundary.ts";
export { createChildren } from "./attempt/children.ts";
export { LEASE_VARIABLE } from "./attempt/lease.ts";
export { isRateLimited } from "./attempt/pace.ts";
export { checkReadiness } from "./attempt/readiness.ts";

export { compactTask, handOverTask } from "./steer/compact-task.ts";
export { dispatchJob } from "./steer/dispatch.ts";
export { findOnlyTask, findTask, findTaskOfAgent } from "./steer/find-task.ts";
export {
  answerTask,
  cancelTask,
  decideCall,
  holdTask,
  noteTask,
  pauseRun,
  resumeRun,
  retryTask,
} from "./steer/steer.ts";

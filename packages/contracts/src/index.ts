export { described } from "./config/described.ts";
export { DEFAULT_EXCLUDE } from "./config/exclude.ts";
export { Address, ModelSettings, Seconds, SecretHeaders, Variable } from "./config/model-settings.ts";
export { Budget, ModuleReference, QueueName, Review, RoleConfig, RoundCaps } from "./config/role-config.ts";
export {
  A_SCHEMA,
  allowAnyKey,
  Count,
  findDepthFault,
  FreeText,
  isContractLike,
  isRecord,
  MOST_JSON_LEVELS,
  Ordinal,
  parseGivenJson,
  parseJson,
  toContract,
} from "./contract.ts";
export type { Contract, ContractLike, JsonSchema, Parsed } from "./contract.ts";
export { findEbcdicPage } from "./ebcdic.ts";
export { listFaults, nestFaults, TOP_LEVEL } from "./faults.ts";
export { contractFromSchema } from "./json-schema.ts";
export { childName, FORMAT, OLDEST_FORMAT, ROOT, runFiles, shortName, TASK_PREFIX, taskFiles } from "./layout.ts";
export { HELD, MOST_DISPATCHED } from "./ports/bus.ts";
export type {
  Actor,
  AgentEvent,
  Bus,
  CallId,
  CallTotals,
  Cause,
  Change,
  ChildSummary,
  NewTask,
  Spending,
  TaskFilter,
  TaskState,
} from "./ports/bus.ts";
export { SYSTEM_CLOCK, timestamp, type Clock } from "./ports/clock.ts";
export {
  isRefusal,
  Forbidden,
  MissingPath,
  NO_BUS,
  NO_CHILDREN,
  NO_LETTERBOX,
  Refusal,
  UNMETERED,
} from "./ports/collaborators.ts";
export type { AgentBus, Child, Children, Delegation, DispatchedJob, Letterbox, Meter } from "./ports/collaborators.ts";
export { BRIDGE_TEXT } from "./ports/model.ts";
export type { Model, ModelFault, ModelReply, ModelRequest, ToolSpec, ViewMessage } from "./ports/model.ts";
export { HandOff, type Spawner, type SpawnerFactory, type Worker } from "./ports/spawner.ts";
export {
  isViewTop,
  listViewTops,
  locateView,
  locateViewed,
  mayExist,
  NO_VIEWS,
  VIEW_MARK,
  ViewRefusal,
} from "./ports/views.ts";
export type { LeftOut, PrepareOptions, ViewFileSystem, ViewRemarks, Views } from "./ports/views.ts";
export { Checkpoint, describeCheckpoint } from "./stored/checkpoint.ts";
export { AcceptedQuote, AcceptedQuotes, ByteEvidence, Citation, Evidence, LineEvidence } from "./stored/evidence.ts";
export { Finding } from "./stored/finding.ts";
export { DamagedFile, formatStored, readJson, toJson, writeJson } from "./stored/json.ts";
export {
  CallStatus,
  CheckpointMessage,
  joinText,
  listCalls,
  listRounds,
  Message,
  Opaque,
  Reply,
  TextBlock,
  ToolCall,
  ToolMessage,
  ToolResult,
  Usage,
  wasTurnedAway,
} from "./stored/message.ts";
export type { Draft } from "./stored/message.ts";
export { Ending, HeldCall, makeFailure, NOTHING_SPENT, Spent, StoredOutcome, Wake } from "./stored/outcome.ts";
export type { Outcome } from "./stored/outcome.ts";
export { Pace } from "./stored/pace.ts";
export { ReviewRequest, ReviewVerdict } from "./stored/review.ts";
export { Judgement, normaliseHypothesis, Receipt, Round, RoundsResult } from "./stored/round.ts";
export { BusAddress, ForkPlan, RunPlace } from "./stored/run.ts";
export { ANSWERED, ASKING, isAmong, LIVE, RETRYABLE, SETTLED, Status, UNFINISHED, WORKING } from "./stored/status.ts";
export { Collected, Step } from "./stored/step.ts";
export {
  Access,
  AnswerEdit,
  CompactionFailure,
  JobKey,
  LedgerEntry,
  NamedRoleConfig,
  Note,
  Spec,
  TIMER_NOTE,
} from "./stored/task.ts";
export { WatchChange, Watches } from "./stored/watches.ts";
export { estimateTokens, formatCount, formatNumber, head, listSome, measureJson, toOneLine } from "./text.ts";
export { inline, setApart, visible, visibleJson } from "./visible.ts";
export { mapChanges, memoize } from "./memoize.ts";

export { sessionFor, type Session } from "./session-for.ts";
export type { SessionOptions } from "./library/options.ts";

export type { SessionEvent, Surroundings } from "./attempt.ts";
export type { Decision } from "./ledger.ts";
export type { RoleDefinition } from "./role/check-role.ts";

// What a one-agent program needs from the packages below this one.
export { Evidence, FreeText, NO_BUS, NO_CHILDREN, NO_LETTERBOX, Refusal, UNMETERED } from "@ancalagon/contracts";
export type { Contract, Model, ModelSettings, Outcome } from "@ancalagon/contracts";
export { recordedModel, serverModel } from "@ancalagon/llm";
export {
  Answering,
  AnsweringAsFile,
  defineRun,
  Deterministic,
  Experiment,
  Profile,
  Standing,
} from "@ancalagon/profiles";
export type { DeclaredRole, Fitness, RunContext, Turn } from "@ancalagon/profiles";
export {
  asksForEvidence,
  citedFilesExist,
  defineTool,
  evidenceResolves,
  fetchUrl,
  unconfinedShell,
} from "@ancalagon/tools";
export type { Hook, Tool, ToolContext, Verdict } from "@ancalagon/tools";

// What a host that supervises many attempts needs.
export { viewLimit } from "./attempt.ts";
export { endingFor } from "./endings.ts";
export { exchangesIn, type Exchange } from "./exchanges.ts";
export { awaitsOperator } from "./compaction/handover.ts";
export { notesRead } from "./history.ts";

export { parseInput } from "./role/input.ts";

export { modelFor, NO_MODEL } from "./library/model.ts";
export { assembleRole, type Role, type UncheckedRole } from "./role/check-role.ts";
export { runAttempt } from "./run-attempt.ts";
export { appendAnswer, recordDecision } from "./steering.ts";
export { summarise, type Scribe } from "./compaction/summarise.ts";

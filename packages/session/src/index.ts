export { sessionFor, type Session } from "./session-for.ts";
export type { SessionOptions } from "./library/options.ts";
export type { SessionEvent, Surroundings } from "./attempt.ts";
export type { Decision } from "./ledger.ts";

// A one-agent program needs these from the packages below this one.
export { Evidence, Finding, FreeText, Refusal } from "@ancalagon/contracts";
export type { Contract, Model, ModelSettings, Outcome } from "@ancalagon/contracts";
export { recordedModel, serverModel } from "@ancalagon/llm";
export { Answering, AnsweringAsFile, Deterministic, Experiment, Profile, Standing } from "@ancalagon/profiles";
export { defineRun } from "@ancalagon/profiles";
export type { DeclaredRole, Fitness, RoleDefinition, RunContext, Turn } from "@ancalagon/profiles";
export { asksForEvidence, citedFilesExist, evidenceResolves, fetchUrl, unconfinedShell } from "@ancalagon/tools";
export { defineTool, type Hook, type Tool, type ToolContext, type Verdict } from "@ancalagon/tools";

// A host that supervises many attempts needs these.
export { viewLimit } from "./attempt.ts";
export { summarise } from "./compaction/summarise.ts";
export { toEnding } from "./endings.ts";
export { appendAnswer, appendFollowUp } from "./inbox.ts";
export { recordDecision } from "./ledger.ts";
export { createModel, NO_MODEL } from "./library/model.ts";
export { estimateFirstRequest } from "./prompt.ts";
export { runAttempt } from "./run-attempt.ts";

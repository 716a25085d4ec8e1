import * as v from "valibot";
import { RoleConfig } from "../config/role-config.ts";
import { Count, Ordinal } from "../contract.ts";
import { Origin } from "./message.ts";

/** What makes a dispatched task run once. */
export const JobKey = v.pipe(
  v.string(),
  v.regex(/\S/, "must not be empty"),
  v.maxLength(200, "must be at most 200 characters"),
);

/** A role's table with its name, as a task's spec holds it. */
export const NamedRoleConfig = v.object({
  name: v.string(),
  ...RoleConfig.entries,
  /** The answer's contract as a JSON Schema, in place of `answer`, for a task whose contract is in no module. */
  answer_schema: v.optional(v.record(v.string(), v.unknown())),
  /** This is false for a task that has nothing to wait for, and so is not given `idle`. */
  idles: v.optional(v.literal(false)),
  /** Code that a model wrote, which an add-on runs in place of `run`. It is never loaded as a module. */
  program: v.optional(v.object({ source: v.string(), contracts: v.unknown() })),
});
export type NamedRoleConfig = v.InferOutput<typeof NamedRoleConfig>;

/** The content of spec.json: what a task was asked, frozen when it was created. */
export const Spec = v.object({
  goal: v.string(),
  input: v.optional(v.unknown()),
  role: NamedRoleConfig,
  /** Set on the second try at a review. */
  reasoning: v.optional(v.literal("off")),
});
export type Spec = v.InferOutput<typeof Spec>;

/** One line of ledger.jsonl. */
export const LedgerEntry = v.variant("kind", [
  v.object({ kind: v.literal("turn"), id: v.string(), number: Ordinal, ts: v.string() }),
  v.object({
    kind: v.picklist(["intent", "approval_asked"]),
    effect: v.string(),
    tool: v.string(),
    arguments: v.unknown(),
    ts: v.string(),
  }),
  v.object({
    kind: v.picklist(["happened", "not_happened", "approved", "denied"]),
    effect: v.string(),
    reason: v.optional(v.string()),
    ts: v.string(),
  }),
]);
export type LedgerEntry = v.InferOutput<typeof LedgerEntry>;

/** One line of answer-edits.jsonl: a call left `head` and `tail` characters of the file, with `text` between them, or else deleted it. */
export const AnswerEdit = v.object({ effect: v.string(), head: Count, text: v.optional(v.string()), tail: Count });
export type AnswerEdit = v.InferOutput<typeof AnswerEdit>;

/** One line of access.jsonl. `path` is as the model would write it. */
export const Access = v.object({
  /** "written" says that the file could not be cited, because an agent may have written it. */
  kind: v.picklist(["read", "list", "search", "missing", "written"]),
  path: v.string(),
  mtime: v.optional(v.string()),
  /** The digest of a file's bytes, or of what a listing or a search returned. */
  sha256: v.optional(v.string()),
  /** A digest of the lines or the hits that were found. It stays the same when they move, or their root does. */
  findings: v.optional(v.string()),
  lines: v.optional(v.tuple([Count, Count])),
  /** The arguments of a search. */
  query: v.optional(v.unknown()),
  agent: Ordinal,
  ts: v.string(),
});
export type Access = v.InferOutput<typeof Access>;

/** The content of compaction-failure.json: why the latest compaction failed, and at what length another may be tried. */
export const CompactionFailure = v.object({ reason: v.string(), seq: Ordinal, retry_from: Ordinal });

/** The content of notes/<id>.json. Ids count from 1 without gaps. */
export const Note = v.object({
  id: Ordinal,
  origin: Origin,
  text: v.string(),
  /** The attempt at a dispatched task whose result this is. */
  result_of: v.optional(Ordinal),
  /** The wake condition that left this note, to tell the task why it woke. */
  wake: v.optional(v.string()),
});
export type Note = v.InferOutput<typeof Note>;

/** What a task is told when its timer wakes it. */
export const TIMER_NOTE = { origin: "harness", wake: "timer", text: "Your timer has woken you." } as const;

import * as v from "valibot";
import { Count, Ordinal } from "../contract.ts";
import { Seconds } from "../ports/model.ts";
import { Origin } from "./message.ts";

/** The role of a task that runs a generated traversal. No config's role can have this name. */
export const GENERATED_ROLE = "generated.traversal";

/** An export of a module, which is a path from the config's folder or a package name. */
export const Reference = v.strictObject({ module: v.pipe(v.string(), v.nonEmpty()), name: v.string() });
export type Reference = v.InferOutput<typeof Reference>;

const Allowance = v.union([Count, v.literal("infinite")], 'must be a whole number from 0, or "infinite"');

/** What one attempt may use. */
export const Budget = v.strictObject({ turns: v.optional(Allowance, 30), tool_calls: v.optional(Allowance, 100) });
export type Budget = v.InferOutput<typeof Budget>;

/** When a role's rounds end, if its fitness function has not ended them. */
export const RoundCaps = v.strictObject({ max: v.optional(Ordinal, 100), max_tokens: v.optional(Ordinal) });
export type RoundCaps = v.InferOutput<typeof RoundCaps>;

/** The role that must approve an answer, and how many rejections in a row fail the task. */
export const Review = v.strictObject({ role: v.string(), max_rejections: v.optional(Ordinal, 3) });
export type Review = v.InferOutput<typeof Review>;

const NameOrReference = v.lazy((input) =>
  input === undefined
    ? v.union([v.string(), Reference])
    : typeof input === "object"
      ? Reference
      : v.string("must be a name, or { module, name }"),
);
const Hooks = v.optional(v.record(v.string(), v.array(Reference)), {});

/** Where a role's attempts wait for a machine, under a spawner that has queues. */
export const QueueName = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits, _ or -"));

/** A `[roles.<name>]` table. */
export const RoleConfig = v.strictObject({
  profile: NameOrReference,
  behaviour: v.optional(v.string(), ""),
  input: v.optional(Reference),
  answer: v.optional(Reference),
  run: v.optional(Reference),
  model: v.optional(v.string()),
  queue: v.optional(QueueName),
  tools: v.optional(v.array(NameOrReference), []),
  budget: v.optional(Budget, {}),
  before: Hooks,
  after: Hooks,
  approve: v.optional(v.array(v.string()), []),
  on_unknown_effect: v.optional(v.picklist(["block", "tell"]), "block"),
  wake_after_s: v.optional(Seconds),
  fitness: v.optional(Reference),
  rounds: v.optional(RoundCaps),
  review: v.optional(Review),
});
export type RoleConfig = v.InferOutput<typeof RoleConfig>;

/** What makes a dispatched task run once. */
export const JobKey = v.pipe(
  v.string(),
  v.regex(/\S/, "must not be empty"),
  v.maxLength(200, "must be at most 200 characters"),
);

/** The content of spec.json: what a task was asked, frozen when it was created. */
export const Spec = v.object({
  goal: v.string(),
  input: v.optional(v.unknown()),
  role: v.object({
    name: v.string(),
    ...RoleConfig.entries,
    /** For a traversal's ask: its touch point's contract, in place of `answer`. */
    answer_schema: v.optional(v.record(v.string(), v.unknown())),
    /** For a generated traversal, in place of `run`. It is loaded only in the sandbox. */
    program: v.optional(v.object({ source: v.string(), contracts: v.unknown() })),
  }),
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
  /** Of a file's bytes, or of what a listing or a search returned. */
  sha256: v.optional(v.string()),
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

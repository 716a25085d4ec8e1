import { Count, Ordinal } from "@ancalagon/contracts";
import * as v from "valibot";

/** Lines of a file that a model has had before it. */
export const Seen = v.object({ path: v.string(), start_line: Ordinal, end_line: Ordinal });
export type Seen = v.InferOutput<typeof Seen>;

const Call = v.object({
  name: v.string(),
  arguments: v.string(),
  output: v.string(),
  /** Its result was an error. A memory from format 1 does not say. */
  failed: v.optional(v.literal(true)),
});
export type Call = v.InferOutput<typeof Call>;

/** An ask's answer, and all that its model learned on the way there. */
export const Memory = v.object({
  answer: v.optional(v.unknown()),
  /** Each with the digest of its output. */
  calls: v.array(Call),
  /** Its reviewers' calls. A memory from format 1 lacks this, and its digests of `list_dir` leave the sizes out. */
  reviewed: v.optional(v.array(Call)),
  /** The digest of each access that it recorded, and of each that its reviewers did. A memory from format 1 lacks these. */
  accesses: v.optional(v.object({ own: v.array(v.string()), reviewers: v.array(v.string()) })),
  /** The answer was given only because the budget ran out. */
  forced: v.optional(v.literal(true)),
  /** The arguments of the submit that was accepted. */
  submitted: v.optional(v.string()),
  /** What read_file showed. */
  read: v.array(Seen),
});
export type Memory = v.InferOutput<typeof Memory>;

/** One line of asks.jsonl: what was decided about an ask when it was made. The last line about an ask holds. */
export const AskRecord = v.object({
  task: v.string(),
  /** From 2, for an ask that is made again because its files have changed. */
  edition: v.optional(Ordinal),
  digests: v.object({ contract: v.string(), role: v.string(), shown: v.string() }),
  shown: v.array(Seen),
  /** One of three: why a model is asked, why none can be, or what an earlier run found that still holds. */
  why: v.optional(v.string()),
  refused: v.optional(v.string()),
  reused: v.optional(Memory),
});
export type AskRecord = v.InferOutput<typeof AskRecord>;

const Share = v.object({ shown: Count, total: Count });

const AskGaps = v.array(v.object({ task: v.string(), input: v.optional(v.unknown()), reason: v.string() }));
const PathGaps = v.array(v.object({ path: v.string(), reason: v.string() }));

/** What a walk did and did not reach. The host counts it: the program has no say. A result in format 1 lacks the optional lists. */
export const Coverage = v.object({
  /** Distinct asks. */
  asked: Count,
  /** Those that are in none of `unanswered`, `forced` and `stale`. */
  answered: Count,
  /** Of those answered, how many were taken from an earlier run. */
  reused: Count,
  /** Shown to a model in an ask that was answered, out of all in the files that the walk listed or opened. */
  lines: Share,
  files: Share,
  unanswered: AskGaps,
  /** Answered only because the budget ran out. */
  forced: v.optional(AskGaps),
  /** Answered about files that have since changed. */
  stale: v.optional(AskGaps),
  unread: PathGaps,
  /** Read, but not valid in the encoding that was used. */
  misread: v.optional(PathGaps),
  /** The files and folders that the walk would have taken, had `exclude` not hidden them. */
  excluded: v.optional(v.array(v.string())),
  passed_over: v.array(v.string()),
});
export type Coverage = v.InferOutput<typeof Coverage>;

/** The value of a traversal's outcome, around the answer that its walk returned. */
export function TraversalResult<Answer extends v.GenericSchema>(answer: Answer) {
  return v.object({ summary: v.string(), complete: v.boolean(), coverage: Coverage, answer });
}

export const WalkResult = TraversalResult(v.unknown());
export type WalkResult = v.InferOutput<typeof WalkResult>;

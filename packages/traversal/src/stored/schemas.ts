import { Count, Ordinal } from "@ancalagon/contracts";
import * as v from "valibot";

/** A model was shown these lines of a file. */
export const ShownLines = v.object({ path: v.string(), start_line: Ordinal, end_line: Ordinal });
export type ShownLines = v.InferOutput<typeof ShownLines>;

/** A model was shown these bytes of a file. */
const ShownBytes = v.object({ path: v.string(), offset: Count, length: Ordinal });
export type ShownBytes = v.InferOutput<typeof ShownBytes>;

/** No model was shown these lines of a file, each range as its first and last line. The file has `total` lines. */
export const UnseenLines = v.object({ path: v.string(), total: Count, ranges: v.array(v.tuple([Ordinal, Ordinal])) });
export type UnseenLines = v.InferOutput<typeof UnseenLines>;

/** A model made this call. `output` is a digest. */
const SavedCall = v.object({
  name: v.string(),
  arguments: v.string(),
  output: v.string(),
  failed: v.optional(v.literal(true)),
});
export type SavedCall = v.InferOutput<typeof SavedCall>;

/** This holds an ask's answer, and all that its model and its reviewers learned on the way there. */
const SavedAnswer = v.object({
  answer: v.optional(v.unknown()),
  calls: v.array(SavedCall),
  /** Its reviewers made these calls. */
  reviewed: v.array(SavedCall),
  /** These are the digests of the accesses that it and its reviewers recorded. */
  accesses: v.object({ own: v.array(v.string()), reviewers: v.array(v.string()) }),
  /** These are the `findings` of those accesses, which do not change when lines move. */
  findings: v.optional(v.array(v.string())),
  /** The answer was given only because the budget ran out. */
  forced: v.optional(v.literal(true)),
  /** Some of this record is missing, and only the run that first got the answer has all of it. */
  abridged: v.optional(v.literal(true)),
  /** These are the arguments of the submit that was accepted. */
  submitted: v.optional(v.string()),
  /** read_file showed these lines. */
  read: v.array(ShownLines),
});
export type SavedAnswer = v.InferOutput<typeof SavedAnswer>;

/** A line of asks.jsonl says what was decided about an ask when it was made. The last line about an ask holds. */
export const AskRecord = v.object({
  task: v.string(),
  /** This counts from 2, for an ask that is made again because its files have changed. */
  edition: v.optional(Ordinal),
  digests: v.object({ contract: v.string(), role: v.string(), shown: v.string() }),
  /** This is the same for an ask whose lines have only moved. */
  key: v.optional(v.string()),
  shown: v.array(ShownLines),
  bytes: v.optional(v.array(ShownBytes)),
  /** It went to a model with others, in this task and under this key. A reused answer came from such a task. */
  shared: v.optional(v.object({ task: v.string(), key: v.string() })),
  /** A record has one of these three: why a model is asked, why none can be, or an earlier answer that still holds. */
  why: v.optional(v.string()),
  refused: v.optional(v.string()),
  reused: v.optional(SavedAnswer),
});
export type AskRecord = v.InferOutput<typeof AskRecord>;

const Share = v.object({ shown: Count, total: Count });
const AskGaps = v.array(v.object({ task: v.string(), input: v.optional(v.unknown()), reason: v.string() }));
const PathGaps = v.array(v.object({ path: v.string(), reason: v.string() }));

/** The engine counts what a walk did and did not reach, and the program has no say. An older result may lack the optional lists. */
export const Coverage = v.object({
  /** Identical asks count once. */
  asked: Count,
  /** This leaves out those in `unanswered`, `forced` and `stale`. */
  answered: Count,
  /** So many of the answers were taken from an earlier run. */
  reused: Count,
  /** These count what answered asks showed, out of all in the files that the walk listed or opened. */
  lines: Share,
  files: Share,
  /** If asks showed ranges of bytes, this counts those, out of all in their files. */
  bytes: v.optional(Share),
  unanswered: AskGaps,
  /** These were answered only because the budget ran out. */
  forced: v.optional(AskGaps),
  /** These were answered about files that have since changed. */
  stale: v.optional(AskGaps),
  unread: PathGaps,
  /** These were read, but are not valid in the encoding that was used. */
  misread: v.optional(PathGaps),
  /** The walk would have taken these files and folders, had `exclude` not hidden them. */
  excluded: v.optional(v.array(v.string())),
  passed_over: v.array(v.string()),
});
export type Coverage = v.InferOutput<typeof Coverage>;

/** Returns the schema of a traversal's result, given that of the answer which its walk returns. */
export function TraversalResult<Answer extends v.GenericSchema>(answer: Answer) {
  return v.object({ summary: v.string(), complete: v.boolean(), coverage: Coverage, answer });
}

export const WalkResult = TraversalResult(v.unknown());
export type WalkResult = v.InferOutput<typeof WalkResult>;

import * as v from "valibot";
import { Ordinal } from "../contract.ts";

const prose = (about: string, length = 2000) =>
  v.pipe(
    v.string(),
    v.regex(/[\p{L}\p{N}]/u, "must say something"),
    v.maxLength(length, `must be at most ${length} characters`),
    v.description(about),
  );

/** What an experiment's round says that it tried. */
export const Receipt = v.object({
  hypothesis: prose("What you expected, in one sentence. It must be new", 200),
  baseline: prose("How things stood before"),
  candidate: prose("What you changed, or where the changed thing is"),
  evidence: prose("What you saw"),
});
export type Receipt = v.InferOutput<typeof Receipt>;

/** What a fitness function makes of a round. "wait" sleeps until a note, the timer or a watched file wakes the agent. */
export const Judgement = v.strictObject({
  kind: v.picklist(["continue", "wait", "stop"]),
  score: v.optional(v.pipe(v.number(), v.finite())),
  /** What a receipt's hypothesis came to. The default is "inconclusive". */
  verdict: v.optional(v.picklist(["improved", "rejected", "inconclusive"])),
  /** The model is shown this. */
  comment: v.optional(v.string()),
});
export type Judgement = v.InferOutput<typeof Judgement>;

/** A round that is over. An experiment's round with no receipt has no judgement. */
export const Round = v.object({ number: Ordinal, receipt: v.optional(Receipt), judgement: v.optional(Judgement) });
export type Round = v.InferOutput<typeof Round>;

/** The answer of an agent that worked in rounds: what stopped it, and what each round came to. */
export const RoundsResult = v.strictObject({
  stopped_by: v.picklist(["fitness", "rounds.max", "rounds.max_tokens"]),
  rounds: v.array(v.looseObject({ number: Ordinal })),
});
export type RoundsResult = v.InferOutput<typeof RoundsResult>;

/** Returns a hypothesis without its case, spacing and punctuation. Signs that carry meaning, as in "x < -1.5", are kept. */
export function normaliseHypothesis(hypothesis: string): string {
  const words = hypothesis
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+|[\p{Sm}*/%]|[-.](?=\d)/gu);
  return words?.join(" ") ?? "";
}

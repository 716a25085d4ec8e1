import { isDeepStrictEqual } from "node:util";
import { formatCount, formatNumber, isRecord, RoundsResult } from "@ancalagon/contracts";
import { STOP_REASONS, type Run } from "@ancalagon/runtime";
import { findEvidence } from "@ancalagon/tools";
import * as v from "valibot";
import { readTraversals, type TraversalSummary } from "../traversals.ts";
import { tryVerifyRun, type VerifyOptions } from "../verify.ts";
import type { Cited } from "./citation.ts";
import type { RootAnswer } from "./find-answer.ts";
import { findShape, type Shape } from "./shape.ts";

/** An answer as it is shown to a person, in a page, a terminal or a file. */
export interface PresentedAnswer {
  readonly shape: Shape;
  /** This is what the harness says of it: what its traversal covered, or why its rounds ended. */
  readonly remark?: string;
  /** This is what the model said of an answer that came as a file. */
  readonly summary?: string;
  /** This counts its citations by their status. */
  readonly tally: readonly (readonly [Cited["status"], number])[];
}

/** Returns the part of an answer that is its content, and words for what the harness put around that. */
function unwrap({ status, value }: RootAnswer, traversals: readonly TraversalSummary[]) {
  const walked = traversals.find(({ result }) => isDeepStrictEqual(result, value))?.result;
  if (walked && isRecord(value)) return { part: value.answer, remark: walked.summary };
  if (!v.is(RoundsResult, value)) return { part: value };
  // A limit that was reached is among the caveats already.
  return {
    part: { rounds: value.rounds.map(({ number, ...rest }) => ({ round: number, ...rest })) },
    remark: status === "exhausted" ? undefined : STOP_REASONS[value.stopped_by],
  };
}

/** Checks an answer's citations, and finds its shape. */
export async function presentAnswer(
  run: Run,
  answer: RootAnswer,
  options: VerifyOptions,
  traversals?: readonly TraversalSummary[],
): Promise<PresentedAnswer> {
  const { length } = findEvidence(answer.value);
  const verified = length > 0 ? await tryVerifyRun(run, options) : [];
  const { part, remark } = unwrap(answer, traversals ?? (await readTraversals(run)));
  const tally = verified
    ? [...Map.groupBy(verified, ({ status }) => status)].map(([status, same]) => [status, same.length] as const)
    : [["unchecked", length] as const];
  return { shape: findShape(answer.value, verified, part), remark, summary: answer.summary, tally };
}

/** Returns words such as "9 citations: 8 intact, 1 moved." An answer that cites nothing has none. */
export function describeTally({ tally }: PresentedAnswer): string | undefined {
  const total = tally.reduce((sum, [, count]) => sum + count, 0);
  const parts = tally.map(([status, count]) => `${formatNumber(count)} ${status}`);
  return total === 0 ? undefined : `${formatCount(total, "citation")}: ${parts.join(", ")}.`;
}

export const WHAT_INTACT_MEANS = "Intact means that the quote matches its file, not that the claim is true.";

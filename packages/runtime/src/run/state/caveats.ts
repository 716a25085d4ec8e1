import { Finding, RoundsResult } from "@ancalagon/contracts";
import * as v from "valibot";
import type { Run } from "../../contexts.ts";
import { readRunState, type RunState } from "./run-state.ts";

/** What a reader must know before a run's answer. A key is there only when it applies. */
export interface Caveats {
  /** What the answer leaves out, on one line. */
  readonly partial?: string;
  /** The command that asks only what a partial answer is missing. */
  readonly rerun?: string;
  /** The answer was given on the forced last turn, or the rounds reached a limit. */
  readonly exhausted?: true;
  /** The limit that the rounds reached. */
  readonly stopped_by?: RoundsResult["stopped_by"];
  /** The answer is a `Finding` that cites nothing. */
  readonly no_evidence?: true;
}

const Unsupported = v.strictObject({ text: Finding.entries.text, evidence: v.strictTuple([]) });

export const CITES_NOTHING = "This answer cites nothing, so no part of it was checked against a file.";

const FORCED = "The budget ran out, and this answer was given on the forced last turn.";

/** This says why an agent's rounds ended. */
export const STOP_REASONS: Readonly<Record<RoundsResult["stopped_by"], string>> = {
  fitness: "The fitness function judged the work done, and ended the rounds.",
  "rounds.max": "The limit on rounds (rounds.max) was reached before the fitness function judged the work done.",
  "rounds.max_tokens":
    "The limit on tokens (rounds.max_tokens) was reached before the fitness function judged the work done.",
};

/** Returns the caveats of the root's answer. A run with no answer has none. */
export function pickCaveats({ outcome, partial, rerun }: RunState): Caveats {
  const value = "value" in outcome ? outcome.value : undefined;
  return {
    ...(partial !== undefined && { partial }),
    ...(rerun !== undefined && { rerun }),
    ...(outcome.kind === "exhausted" && { exhausted: true }),
    ...(outcome.kind === "exhausted" && v.is(RoundsResult, value) && { stopped_by: value.stopped_by }),
    ...(v.is(Unsupported, value) && { no_evidence: true }),
  };
}

export async function readCaveats(run: Run): Promise<Caveats> {
  return pickCaveats(await readRunState(run));
}

/** Returns one line for each caveat, the gravest first. `whose` names the answer, where several are shown. */
export function describeCaveats({ partial, exhausted, stopped_by, no_evidence }: Caveats, whose?: string): string[] {
  const lines = {
    PARTIAL: partial,
    EXHAUSTED: exhausted && (stopped_by ? STOP_REASONS[stopped_by] : FORCED),
    "NO EVIDENCE": no_evidence && CITES_NOTHING,
  };
  const owner = whose === undefined ? "" : ` (${whose})`;
  return Object.entries(lines).flatMap(([label, text]) => (text === undefined ? [] : `${label}${owner}: ${text}`));
}

import { Finding } from "@ancalagon/contracts";
import * as v from "valibot";
import type { Run } from "../../contexts.ts";
import { readRunState, type RunState } from "./run-state.ts";

/** What a reader must know before a run's answer. A key is there only when it applies. */
export interface Caveats {
  /** What the answer leaves out, on one line. */
  readonly partial?: string;
  /** The command that asks only what a partial answer is missing. */
  readonly rerun?: string;
  /** The answer was given on the forced last turn. */
  readonly exhausted?: true;
  /** The answer is a `Finding` that cites nothing. */
  readonly no_evidence?: true;
}

const Unsupported = v.strictObject({ text: Finding.entries.text, evidence: v.strictTuple([]) });

/** Returns the caveats of the root's answer. A run with no answer has none. */
export function pickCaveats({ outcome, partial, rerun }: RunState): Caveats {
  return {
    ...(partial !== undefined && { partial }),
    ...(rerun !== undefined && { rerun }),
    ...(outcome.kind === "exhausted" && { exhausted: true }),
    ...("value" in outcome && v.is(Unsupported, outcome.value) && { no_evidence: true }),
  };
}

export async function readCaveats(run: Run): Promise<Caveats> {
  return pickCaveats(await readRunState(run));
}

/** Returns one line for each caveat, the gravest first. `whose` names the answer, where several are shown. */
export function describeCaveats({ partial, exhausted, no_evidence }: Caveats, whose?: string): string[] {
  const lines = {
    PARTIAL: partial,
    EXHAUSTED: exhausted && "The budget ran out, and this answer was given on the forced last turn.",
    "NO EVIDENCE": no_evidence && "This answer cites nothing, so no part of it was checked against a file.",
  };
  const owner = whose === undefined ? "" : ` (${whose})`;
  return Object.entries(lines).flatMap(([label, text]) => (text === undefined ? [] : `${label}${owner}: ${text}`));
}

import { formatCount, isRecord, shortName } from "@ancalagon/contracts";
import { findAnswerOutcome } from "@ancalagon/runtime";
import type { RunFolder } from "@ancalagon/store";
import { describeCoverage } from "./result.ts";
import type { AskRecord, Coverage, SavedAnswer, SavedCall, WalkResult } from "./schemas.ts";

// This is the one file that knows how format 1 stored a traversal. A record stays on disk as it was written.

/** Returns a line of asks.jsonl as format 2 has it. Format 1 kept no accesses and no reviewer's calls for a reused answer. */
export function upgradeAskRecord(record: unknown): unknown {
  if (!isRecord(record) || !isRecord(record.reused) || "reviewed" in record.reused) return record;
  const missing = { reviewed: [], accesses: { own: [], reviewers: [] }, abridged: true };
  return { ...record, reused: { ...missing, ...record.reused } };
}

/** Returns a call's output in the form that `saved` has a digest of. Format 1 left the sizes out of a listing. */
export function abridgeOutput(saved: SavedAnswer, call: SavedCall, text: string): string {
  return saved.abridged && call.name === "list_dir" ? text.replaceAll(/\t[\d,]+ bytes?$/gm, "") : text;
}

/** Returns whether format 1 dropped something that is needed to tell if an answer still holds. */
export function lacksProof({ abridged, calls }: SavedAnswer, hasReviewer: boolean): boolean {
  return abridged === true && (hasReviewer || calls.some(({ name }) => name === "list_dir"));
}

/** Returns whether an ask may have been refused by the rule of format 1, for which one excluded file was enough. */
export function wasRefusedAsExcluded({ refused }: AskRecord, showsExcluded: () => boolean): boolean {
  return refused !== undefined && showsExcluded();
}

/** Returns a result's coverage, and its description. Format 1 counted a forced answer as any other, but its outcome tells. */
export function upgradeResult(run: RunFolder, asks: readonly string[], { complete, coverage }: WalkResult) {
  const description = describeCoverage(coverage);
  const isForced = (ask: string) => findAnswerOutcome(run.task(ask))?.outcome.kind === "exhausted";
  const forced = coverage.forced ? [] : asks.filter(isForced).map((ask) => ({ task: shortName(ask), reason: "" }));
  if (forced.length === 0) return { complete, coverage, description };
  const prefix = `${formatCount(forced.length, "answer")} forced by the budget; `;
  return { complete: false, coverage: { ...coverage, forced }, description: prefix + description };
}

/**
 * Returns a replay's coverage in the format of the one that was `recorded`. Format 1 had no list of excluded paths. It
 * counted one that was read as unread, and an ask about one as unanswered, and had other rules for what a listing passes over.
 */
export function matchFormat(
  recorded: Coverage | undefined,
  coverage: Coverage,
  excludedAsks: readonly { task: string }[],
) {
  if (!recorded || recorded.forced) return coverage;
  const { reused, lines, files, excluded = [] } = coverage;
  const asked = coverage.asked + excludedAsks.length;
  const order = recorded.unanswered.map(({ task }) => task);
  const unanswered = [
    ...recorded.unanswered.filter(({ task }) => excludedAsks.some((ask) => ask.task === task)),
    ...coverage.unanswered,
  ];
  unanswered.sort((a, b) => order.indexOf(a.task) - order.indexOf(b.task));
  const unread = [...recorded.unread.filter(({ path }) => excluded.includes(path)), ...coverage.unread];
  const { passed_over } = recorded;
  return { asked, answered: asked - unanswered.length, reused, lines, files, unanswered, unread, passed_over };
}

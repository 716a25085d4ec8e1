import { formatCount, formatNumber, inline, toOneLine } from "@ancalagon/contracts";
import type { Coverage, ShownLines, WalkResult } from "./schemas.ts";

const MOST_NAMED = 10;

/** Returns how many distinct lines some ranges of one file hold. */
export function countDistinctLines(ranges: readonly ShownLines[]): number {
  let [count, reached] = [0, 0];
  for (const { start_line, end_line } of ranges.toSorted((a, b) => a.start_line - b.start_line)) {
    count += Math.max(0, end_line - Math.max(reached, start_line - 1));
    reached = Math.max(reached, end_line);
  }
  return count;
}

/** Returns words such as "120 of 400 lines, in 3 of 5 files". */
export function describeShown({ lines, files, bytes }: Coverage): string {
  const share = ({ shown, total }: Coverage["lines"], noun: string) =>
    `${formatNumber(shown)} of ${formatCount(total, noun)}`;
  return `${share(lines, "line")}${bytes ? ` and ${share(bytes, "byte")}` : ""}, in ${share(files, "file")}`;
}

/** Returns words such as "2 paths excluded (a.key, vendor)", if any were. */
export function describeExcluded({ excluded = [] }: Coverage): string | undefined {
  const more = excluded.length > MOST_NAMED ? ` and ${excluded.length - MOST_NAMED} more` : "";
  const names = excluded.slice(0, MOST_NAMED).map(inline).join(", ") + more;
  return excluded.length > 0 ? `${formatCount(excluded.length, "path")} excluded (${names})` : undefined;
}

/** Returns the asks that have no answer, or one that cannot be relied on. */
export const listAskGaps = ({ unanswered, forced = [], stale = [] }: Coverage) => [...unanswered, ...forced, ...stale];

function findFirstGap(coverage: Coverage): string | undefined {
  const [ask] = listAskGaps(coverage);
  return ask ? `${ask.task}: ${ask.reason}` : (coverage.unread[0] ?? coverage.misread?.[0])?.reason;
}

export function describeCoverage(coverage: Coverage): string {
  const { asked, answered, reused, forced = [], stale = [], unread, misread = [] } = coverage;
  const count = ({ length }: readonly unknown[], noun: string, fate: string) =>
    length > 0 && `${formatCount(length, noun)} ${fate}`;
  const parts = [
    `${formatNumber(answered)} of ${formatCount(asked, "ask")} answered${reused > 0 ? ` (${formatNumber(reused)} reused)` : ""}`,
    count(forced, "answer", "forced by the budget"),
    count(stale, "answer", "stale"),
    count(unread, "path", "not read"),
    count(misread, "file", "not valid in the encoding used"),
    `a model was shown ${describeShown(coverage)}`,
    describeExcluded(coverage),
  ];
  const gap = findFirstGap(coverage);
  return `${parts.filter(Boolean).join("; ")}.${gap ? ` The first gap: ${toOneLine(gap)}` : ""}`;
}

/** A walk is complete only if every ask was freely answered about today's files, and every file that it wanted was read. */
export function makeResult(answer: unknown, coverage: Coverage): WalkResult {
  const complete = findFirstGap(coverage) === undefined;
  const summary = `${complete ? "Complete" : "PARTIAL"}: ${describeCoverage(coverage)}`;
  return { summary, complete, coverage, answer: answer ?? null };
}

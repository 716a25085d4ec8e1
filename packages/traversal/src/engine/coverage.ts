import { counted, gist, grouped, inline } from "@ancalagon/contracts";
import { someOf } from "@ancalagon/tools";
import type { Coverage, Seen } from "../stored/schemas.ts";
import type { Walked } from "./pass.ts";
import type { Territory } from "./traversal-files.ts";

/** How many distinct lines some ranges of one file hold. */
function linesIn(ranges: readonly Seen[]): number {
  let [count, reached] = [0, 0];
  for (const { start_line, end_line } of ranges.toSorted((a, b) => a.start_line - b.start_line)) {
    count += Math.max(0, end_line - Math.max(reached, start_line - 1));
    reached = Math.max(reached, end_line);
  }
  return count;
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

/** What sets some of a walk's answers apart from the rest. A stale one comes with what has changed. */
export interface Origins {
  readonly reused: number;
  readonly forced: ReadonlySet<string>;
  readonly stale: ReadonlyMap<string, string>;
}

const FORCED = "it was answered only because its budget ran out";

export async function coverageOf(
  territory: Territory,
  { replies }: Pick<Walked, "replies">,
  seen: readonly Seen[],
  origins?: Origins,
): Promise<Coverage> {
  const byFile = Map.groupBy(seen, ({ path }) => path);
  const counts = await territory.lineCounts(byFile.keys());
  const shown = [...byFile].map(([path, ranges]) => Math.min(linesIn(ranges), counts.get(path) ?? 0));
  const listAsks = (explain: (reply: Walked["replies"][number]) => string | undefined) =>
    replies.flatMap((reply) => {
      const reason = explain(reply);
      return reason === undefined ? [] : [{ task: reply.task, input: reply.ask.input, reason }];
    });
  const listPaths = (reasons: ReadonlyMap<string, string>) => [...reasons].map(([path, reason]) => ({ path, reason }));
  const unanswered = listAsks((reply) => (reply.kind === "unanswered" ? reply.reason : undefined));
  const forced = listAsks(({ task }) => (origins?.forced.has(task) ? FORCED : undefined));
  const stale = listAsks(({ task }) => origins?.stale.get(task));
  return {
    asked: replies.length,
    answered: replies.length - unanswered.length - forced.length - stale.length,
    reused: origins?.reused ?? 0,
    lines: { shown: sum(shown), total: sum([...counts.values()]) },
    files: { shown: byFile.size, total: counts.size },
    unanswered,
    forced,
    stale,
    unread: listPaths(territory.unread),
    misread: listPaths(territory.misread),
    excluded: [...territory.excluded].toSorted(),
    passed_over: [...territory.passedOver],
  };
}

/** Returns the files that a walk read, outlined or showed from end to end. */
export async function listTaken(territory: Territory, seen: readonly Seen[]): Promise<string[]> {
  const byFile = Map.groupBy(seen, ({ path }) => path);
  const counts = await territory.lineCounts(byFile.keys());
  const shown = [...byFile].flatMap(([path, ranges]) => (linesIn(ranges) >= (counts.get(path) ?? 0) ? [path] : []));
  return [...new Set([...territory.taken, ...shown])];
}

/** "120 of 400 lines, in 3 of 5 files". */
export function describeShown({ lines, files }: Coverage): string {
  const share = ({ shown, total }: Coverage["lines"], noun: string) =>
    `${shown.toLocaleString("en-US")} of ${counted(total, noun)}`;
  return `${share(lines, "line")}, in ${share(files, "file")}`;
}

/** "2 paths excluded (a.key, vendor)", if any were. */
export function describeExcluded({ excluded = [] }: Coverage): string[] {
  return excluded.length > 0 ? [`${counted(excluded.length, "path")} excluded (${someOf(excluded.map(inline))})`] : [];
}

/** A walk is complete only if every ask was freely answered about today's files, and every file that it wanted was read. */
export function resultOf(answer: unknown, coverage: Coverage) {
  const { asked, answered, reused, unanswered, forced = [], stale = [], unread, misread = [] } = coverage;
  const [gap] = [
    ...[...unanswered, ...forced, ...stale].map(({ task, reason }) => `${task}: ${reason}`),
    ...[...unread, ...misread].map(({ reason }) => reason),
  ];
  const complete = gap === undefined;
  const count = ({ length }: readonly unknown[], noun: string, fate: string) =>
    length > 0 ? [`${counted(length, noun)} ${fate}`] : [];
  const parts = [
    `${grouped(answered)} of ${counted(asked, "ask")} answered${reused > 0 ? ` (${grouped(reused)} reused)` : ""}`,
    ...count(forced, "answer", "forced by the budget"),
    ...count(stale, "answer", "stale"),
    ...count(unread, "path", "not read"),
    ...count(misread, "file", "not valid in the encoding used"),
    `a model was shown ${describeShown(coverage)}`,
    ...describeExcluded(coverage),
  ];
  return {
    summary: `${complete ? "Complete" : "PARTIAL"}: ${parts.join("; ")}.${gap ? ` The first gap: ${gist(gap)}` : ""}`,
    complete,
    coverage,
    answer: answer ?? null,
  };
}

import type { SettledAsk } from "../program/protocol.ts";
import { countDistinctLines } from "../stored/result.ts";
import type { Coverage, ShownBytes, ShownLines, UnseenLines } from "../stored/schemas.ts";
import { countFileLines, unlessUnreadable } from "./file-bytes.ts";
import type { FinishedPass } from "./pass.ts";
import type { TraversalFiles } from "./traversal-files.ts";

/** These set some of a walk's answers apart from the rest. `forced` and `stale` give a reason by the ask's name. */
interface AnswerCaveats {
  readonly reused?: number;
  readonly forced?: ReadonlyMap<string, string>;
  readonly stale?: ReadonlyMap<string, string>;
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

/** Returns the stretches of a file of `total` lines that lie in none of the ranges. */
function findUnseenRanges(shown: readonly ShownLines[], total: number): UnseenLines["ranges"] {
  const ranges: UnseenLines["ranges"] = [];
  let next = 1;
  const end = { start_line: total + 1, end_line: total };
  for (const { start_line, end_line } of [...shown.toSorted((a, b) => a.start_line - b.start_line), end]) {
    const last = Math.min(start_line - 1, total);
    if (last >= next) ranges.push([next, last]);
    next = Math.max(next, end_line + 1);
  }
  return ranges;
}

function countBytes({ workspace }: TraversalFiles, ranges: readonly ShownBytes[]): Coverage["lines"] {
  const byFile = [...Map.groupBy(ranges, ({ path }) => path)];
  const asLines = ({ path, offset, length }: ShownBytes) => ({
    path,
    start_line: offset + 1,
    end_line: offset + length,
  });
  return {
    shown: sum(byFile.map(([, own]) => countDistinctLines(own.map(asLines)))),
    total: sum(byFile.map(([path]) => workspace.fs.stat(workspace.readable(path).real).size)),
  };
}

/** Counts what a pass reached. `taken` names the files that it read, outlined or showed from end to end. */
export async function measureCoverage(
  files: TraversalFiles,
  replies: FinishedPass["replies"],
  shown: readonly (ShownLines | ShownBytes)[],
  caveats: AnswerCaveats = {},
): Promise<{ coverage: Coverage; taken: string[]; unseen: UnseenLines[] }> {
  const byFile = Map.groupBy(
    shown.filter((range) => "start_line" in range),
    ({ path }) => path,
  );
  const byteRanges = shown.filter((range) => "offset" in range);
  const totals = new Map<string, number>();
  for (const path of new Set([...files.met.keys(), ...byFile.keys()])) {
    totals.set(path, (await unlessUnreadable(countFileLines(files.workspace, path, files.met.get(path)))) ?? 0);
  }
  const counts = new Map([...byFile].map(([path, ranges]) => [path, countDistinctLines(ranges)]));
  const shownLines = sum([...counts].map(([path, count]) => Math.min(count, totals.get(path) ?? 0)));
  const listAsks = (explain: (reply: SettledAsk) => string | undefined) =>
    replies.flatMap((reply) => {
      const reason = explain(reply);
      return reason === undefined ? [] : [{ task: reply.task, input: reply.ask.input, reason }];
    });
  const listPaths = (reasons: ReadonlyMap<string, string>) => [...reasons].map(([path, reason]) => ({ path, reason }));
  const unanswered = listAsks((reply) => (reply.kind === "unanswered" ? reply.reason : undefined));
  const forced = listAsks(({ task }) => caveats.forced?.get(task));
  const stale = listAsks(({ task }) => caveats.stale?.get(task));
  const coverage = {
    asked: replies.length,
    answered: replies.length - unanswered.length - forced.length - stale.length,
    reused: caveats.reused ?? 0,
    lines: { shown: shownLines, total: sum([...totals.values()]) },
    files: { shown: new Set(shown.map(({ path }) => path)).size, total: totals.size },
    ...(byteRanges.length > 0 && { bytes: countBytes(files, byteRanges) }),
    unanswered,
    forced,
    stale,
    unread: listPaths(files.unread),
    misread: listPaths(files.misread),
    excluded: [...files.excluded].toSorted(),
    passed_over: [...files.passedOver],
  };
  const shownWhole = [...counts].flatMap(([path, count]) => (count >= (totals.get(path) ?? 0) ? [path] : []));
  const unseen = [...totals]
    .map(([path, total]) => ({ path, total, ranges: findUnseenRanges(byFile.get(path) ?? [], total) }))
    .filter(({ path, ranges }) => ranges.length > 0 || !byFile.has(path))
    .toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return { coverage, taken: [...new Set([...files.taken, ...shownWhole])], unseen };
}

import { Count, counted, gist } from "@ancalagon/contracts";
import * as v from "valibot";
import type { Walked } from "./pass.ts";
import type { Seen } from "./prompt.ts";
import type { Territory } from "./territory.ts";

const Share = v.object({ shown: Count, total: Count });

/** What a walk did and did not reach. The host counts it: the program has no say. */
export const Coverage = v.object({
  /** Distinct asks. */
  asked: Count,
  answered: Count,
  /** Of those answered, how many were taken from an earlier run. */
  reused: Count,
  /** Shown to a model in an ask that was answered, out of all in the files that the walk listed or opened. */
  lines: Share,
  files: Share,
  unanswered: v.array(v.object({ task: v.string(), input: v.optional(v.unknown()), reason: v.string() })),
  unread: v.array(v.object({ path: v.string(), reason: v.string() })),
  passed_over: v.array(v.string()),
});
export type Coverage = v.InferOutput<typeof Coverage>;

/** The value of a traversal's outcome, around the answer that its walk returned. */
export function TraversalResult<Answer extends v.GenericSchema>(answer: Answer) {
  return v.object({ summary: v.string(), complete: v.boolean(), coverage: Coverage, answer });
}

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

export async function coverageOf(
  territory: Territory,
  { replies }: Walked,
  seen: readonly Seen[],
  reused: number,
): Promise<Coverage> {
  const byFile = Map.groupBy(seen, ({ path }) => path);
  const counts = await territory.lineCounts(byFile.keys());
  const shown = [...byFile].map(([path, ranges]) => Math.min(linesIn(ranges), counts.get(path) ?? 0));
  const unanswered = replies.flatMap((reply) =>
    reply.kind === "unanswered" ? [{ task: reply.task, input: reply.ask.input, reason: reply.reason }] : [],
  );
  return {
    asked: replies.length,
    answered: replies.length - unanswered.length,
    reused,
    lines: { shown: sum(shown), total: sum([...counts.values()]) },
    files: { shown: byFile.size, total: counts.size },
    unanswered,
    unread: [...territory.unread].map(([path, reason]) => ({ path, reason })),
    passed_over: [...territory.passedOver],
  };
}

/** "120 of 400 lines, in 3 of 5 files". */
export function describeShown({ lines, files }: Coverage): string {
  const share = ({ shown, total }: Coverage["lines"], noun: string) =>
    `${shown.toLocaleString("en-US")} of ${counted(total, noun)}`;
  return `${share(lines, "line")}, in ${share(files, "file")}`;
}

/** A walk is complete only if every ask was answered and every file that it wanted was read. */
export function resultOf(answer: unknown, coverage: Coverage) {
  const { asked, answered, reused, unanswered, unread } = coverage;
  const [gap] = [...unanswered.map(({ task, reason }) => `${task}: ${reason}`), ...unread.map(({ reason }) => reason)];
  const complete = answered === asked && unread.length === 0;
  const parts = [
    `${answered.toLocaleString("en-US")} of ${counted(asked, "ask")} answered${reused > 0 ? ` (${reused.toLocaleString("en-US")} reused)` : ""}`,
    ...(unread.length > 0 ? [`${counted(unread.length, "path")} not read`] : []),
    `a model was shown ${describeShown(coverage)}`,
  ];
  return {
    summary: `${complete ? "Complete" : "PARTIAL"}: ${parts.join("; ")}.${gap ? ` The first gap: ${gist(gap)}` : ""}`,
    complete,
    coverage,
    answer: answer ?? null,
  };
}

import type { GraphFile, LineRange } from "@ancalagon/graph";
import { listSome } from "@ancalagon/tools";

const MOST_RANGES = 5;

/** Returns words such as "lines 4, 10-12". */
export function describeGaps(gaps: readonly LineRange[]): string {
  const ranges = gaps.map(({ start_line, end_line }) =>
    end_line > start_line ? `${start_line}-${end_line}` : `${start_line}`,
  );
  return `${/^\d+$/.test(ranges.join()) ? "line" : "lines"} ${listSome(ranges, MOST_RANGES)}`;
}

/** Names the files whose answers have gaps, each with those lines. */
export function listGaps(answers: readonly { path: string; answer: { gaps: readonly LineRange[] } | null }[]): string {
  return listSome(
    answers.flatMap(({ path, answer }) => (answer?.gaps.length ? `${path} (${describeGaps(answer.gaps)})` : [])),
  );
}

/** Says why a graph does not have all of a file. */
export function describeFault({ reason = "", gaps }: GraphFile): string {
  return gaps.length > 0 ? `${reason} in ${describeGaps(gaps)}` : reason;
}

import { head } from "@ancalagon/contracts";
import { MOST_BYTES } from "../files/common.ts";
import { excerpt } from "../files/lines.ts";
import type { LineRange, Source } from "./range.ts";

/** Some lines of a file, from the one numbered `first`, and which of the file's lines are the cited ones. */
export interface Passage {
  readonly first: number;
  readonly lines: readonly string[];
  readonly cited: LineRange;
}

const [MOST_LINES, LONGEST_LINE] = [60, 400];

/** The lines of a range, with `margin` more on either side. Undefined when the file ends before them. */
export async function passageOf(
  source: Source,
  { start_line, end_line }: LineRange,
  margin: number,
): Promise<Passage | undefined> {
  const first = Math.max(1, start_line - margin);
  const count = Math.min(MOST_LINES, Math.max(start_line, end_line) + margin - first + 1);
  const window = { line: first, column: 1, count, maxLength: MOST_BYTES, toEnd: false };
  const { lines } = await excerpt(source.text(), window);
  const shown = lines.map((line) => (line.length > LONGEST_LINE ? `${head(line, LONGEST_LINE)}…` : line));
  return lines.length > 0 ? { first, lines: shown, cited: { start_line, end_line } } : undefined;
}

import { head } from "@ancalagon/contracts";
import type { LinedText } from "./lined-text.ts";
import type { LineRange } from "./range.ts";

/** Some lines of a file, from the one numbered `first`, and which of the file's lines are the cited ones. */
export interface Passage {
  readonly first: number;
  readonly lines: readonly string[];
  readonly cited: LineRange;
}

const [MOST_LINES, LONGEST_LINE] = [60, 400];

/** Returns `range` with `margin` more lines on either side. */
export function widen({ start_line, end_line }: LineRange, margin: number): LineRange {
  return { start_line: Math.max(1, start_line - margin), end_line: Math.max(start_line, end_line) + margin };
}

/** The lines of a range, with `margin` more on either side. Undefined when the file ends before them. */
export function passageOf(text: LinedText, { start_line, end_line }: LineRange, margin: number): Passage | undefined {
  const { start_line: first, end_line: last } = widen({ start_line, end_line }, margin);
  if (first > text.lineCount) return undefined;
  const lines = text.slice({ start_line: first, end_line: Math.min(last, first + MOST_LINES - 1) }).split("\n");
  const shown = lines.map((line) => (line.length > LONGEST_LINE ? `${head(line, LONGEST_LINE)}…` : line));
  return { first, lines: shown, cited: { start_line, end_line } };
}

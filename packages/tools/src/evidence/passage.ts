import { head } from "@ancalagon/contracts";
import type { LinedText } from "./lined-text.ts";
import type { CitedLines } from "./range.ts";

/** A passage is some lines of a file, from the one numbered `first`, around the cited ones. */
export interface Passage {
  readonly first: number;
  readonly lines: readonly string[];
  readonly cited: CitedLines;
}

const [MOST_LINES, LONGEST_LINE] = [60, 400];

/** Returns `range` with `margin` more lines on either side. */
export function widen({ start_line, end_line }: CitedLines, margin: number): CitedLines {
  return { start_line: Math.max(1, start_line - margin), end_line: Math.max(start_line, end_line) + margin };
}

/** Returns the lines of a range with `margin` more on either side, or undefined if the file ends before them. */
export function cutPassage(text: LinedText, { start_line, end_line }: CitedLines, margin: number): Passage | undefined {
  const { start_line: first, end_line: last } = widen({ start_line, end_line }, margin);
  if (first > text.lineCount) return undefined;
  const lines = text.slice({ start_line: first, end_line: Math.min(last, first + MOST_LINES - 1) }).split("\n");
  const shown = lines.map((line) => (line.length > LONGEST_LINE ? `${head(line, LONGEST_LINE)}…` : line));
  return { first, lines: shown, cited: { start_line, end_line } };
}

import { countBelow } from "../files/count-below.ts";
import type { CitedLines } from "./range.ts";

/** This text knows where its lines start, so that any number of ranges cost one pass over it. */
export class LinedText {
  readonly text: string;
  readonly #starts: number[] = [];

  constructor(text: string) {
    this.text = text;
    for (let start = 0; start < text.length; start = text.indexOf("\n", start) + 1 || text.length) {
      this.#starts.push(start);
    }
  }

  get lineCount(): number {
    return this.#starts.length;
  }

  /** Returns the index at which a line starts, or the text's length for a line past its end. */
  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  /** Returns the number of the line that holds `index`. */
  lineAt(index: number): number {
    return countBelow(this.#starts, index + 1);
  }

  /** Returns some lines, with "\n" between them and none after the last. */
  slice({ start_line, end_line }: CitedLines): string {
    const lines = this.text.slice(this.startOf(start_line), this.startOf(end_line + 1));
    return lines.replace(/\r?\n?$/, "").replaceAll("\r\n", "\n");
  }
}

/**
 * Reads a text that is too large to hold, as far as `ranges` reach. Every other line is left empty, so that those in
 * the ranges keep their numbers. Returns undefined when they come to more than `maxLength`.
 */
export async function keepRanges(
  pieces: AsyncIterable<string>,
  ranges: readonly CitedLines[],
  maxLength: number,
): Promise<string | undefined> {
  const ahead = ranges.toSorted((a, b) => b.start_line - a.start_line);
  const kept: string[] = [];
  let [line, skipped, room] = [1, 0, maxLength];
  for await (const piece of pieces) {
    for (let start = 0, end = 0; start < piece.length; start = end) {
      while ((ahead.at(-1)?.end_line ?? Infinity) < line) ahead.pop();
      const next = ahead.at(-1);
      if (!next) return kept.join("");
      end = piece.indexOf("\n", start) + 1 || piece.length;
      const breaks = Number(piece[end - 1] === "\n");
      if (next.start_line > line) skipped += breaks;
      else {
        if ((room -= end - start) < 0) return undefined;
        kept.push("\n".repeat(skipped), piece.slice(start, end));
        skipped = 0;
      }
      line += breaks;
    }
  }
  return kept.join("") + "\n".repeat(skipped);
}

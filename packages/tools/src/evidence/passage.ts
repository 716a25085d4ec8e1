import type { LinedText } from "./lined-text.ts";
import type { Occurrence, QuoteFinder } from "./quote-finder.ts";
import type { CitedLines } from "./range.ts";

/** A passage is some lines of a file, from the one numbered `first`, around a quote. */
export interface Passage {
  readonly first: number;
  /** A long line is cut, with "…" where it was. */
  readonly lines: readonly string[];
  readonly cited: CitedLines;
  /** These are indexes into the lines, joined by "\n". It is absent if the cited lines do not hold the quote. */
  readonly quote?: { readonly start: number; readonly end: number };
}

const MOST_LINES = 60;
const LONGEST_LINE = 400;

/** In a line that is cut, this much is kept of the quote, and this much on either side of it. */
const LONGEST_QUOTE = 8000;
const BESIDE_QUOTE = 200;

/** Returns `range` with `margin` more lines on either side. */
export function widen({ start_line, end_line }: CitedLines, margin: number): CitedLines {
  return { start_line: Math.max(1, start_line - margin), end_line: Math.max(start_line, end_line) + margin };
}

/** Returns a line, cut around its part of the quote if it is long, and where that part is in what is returned. */
function cutLine(file: LinedText, line: number, found: Occurrence | undefined) {
  const { text } = file;
  const [start, next] = [file.startOf(line), file.startOf(line + 1)];
  const end = next - (/\r?\n?$/.exec(text.slice(Math.max(start, next - 2), next))?.[0].length ?? 0);
  const isQuoted = found !== undefined && line >= found.start_line && line <= found.end_line;
  const from = isQuoted ? Math.max(start, found.index) : start;
  const to = isQuoted ? Math.min(end, found.index + found.text.length, from + LONGEST_QUOTE) : start;
  const isShort = end - start <= LONGEST_LINE;
  const left = isShort ? start : Math.max(start, from - BESIDE_QUOTE);
  const right = Math.min(end, Math.max(to + BESIDE_QUOTE, left + LONGEST_LINE));
  // A cut must not leave half of a character.
  const before = (left > start ? "…" : "") + text.slice(left, from).replace(/^[\uDC00-\uDFFF]/, "");
  const rest = text.slice(from, right).replace(/[\uD800-\uDBFF]$/, "") + (right < end ? "…" : "");
  return { text: before + rest, part: isQuoted ? { start: before.length, end: before.length + to - from } : undefined };
}

/**
 * Returns the cited lines with `margin` more on either side, or undefined if the file ends before them. Of a range that
 * is too long to show, it returns the lines around the quote.
 */
export function cutPassage(finder: QuoteFinder, quote: string, range: CitedLines, margin: number): Passage | undefined {
  const cited = { start_line: range.start_line, end_line: range.end_line };
  // A quote can also occur inside a longer word, which is not the place that was accepted.
  const found =
    finder.within(quote, cited).find(({ isWhole }) => isWhole) ?? finder.within(quote, cited).find(() => true);
  const whole = widen(cited, margin);
  const { start_line: first, end_line } =
    found && whole.end_line - whole.start_line >= MOST_LINES ? widen(found, margin) : whole;
  const last = Math.min(end_line, first + MOST_LINES - 1, finder.lines.lineCount);
  if (first > last) return undefined;

  const lines: string[] = [];
  let marked: Passage["quote"];
  for (let line = first, offset = 0; line <= last; line++) {
    const { text, part } = cutLine(finder.lines, line, found);
    if (part) marked = { start: marked?.start ?? offset + part.start, end: offset + part.end };
    lines.push(text);
    offset += text.length + 1;
  }
  return { first, lines, cited, quote: marked };
}

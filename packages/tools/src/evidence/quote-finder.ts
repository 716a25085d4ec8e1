import { countBelow } from "../files/count-below.ts";
import type { LinedText } from "./lined-text.ts";
import type { CitedLines } from "./range.ts";

/** An occurrence is one place that holds a quote. */
export interface Occurrence extends CitedLines {
  /** This is the quote as the file has it. */
  readonly text: string;
  /** This is the index in the file's text at which it starts. */
  readonly index: number;
  /** This is false if the quote starts or ends inside a word or a number. */
  readonly isWhole: boolean;
}

/** This matches a character of a word. Scripts that put no spaces between their words have none. */
const LETTER = String.raw`(?![\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}])[\p{L}\p{N}\p{M}\p{Cf}_]`;
/** Each pair surrounds a place inside a word or a number, such as WS-NOT-FOUND, can't, 1,000, .5 or 1e-5. */
const JOINTS = [
  [LETTER, LETTER],
  [LETTER, `[-'’]${LETTER}`],
  [`${LETTER}[-'’]`, LETTER],
  [String.raw`\d`, String.raw`\.\d|,\d{3}(?!\d)`],
  [String.raw`\d,`, String.raw`\d{3}(?!\d)`],
  [String.raw`\.`, String.raw`\d`],
];

let patterns: { readonly insideWord: RegExp; readonly idleSpace: RegExp } | undefined;

/** These take some milliseconds to make, and most processes check no quote. */
const getPatterns = () =>
  (patterns ??= {
    insideWord: new RegExp(JOINTS.map(([before, after]) => `(?<=${before})(?=${after})`).join("|"), "uy"),
    idleSpace: new RegExp(`(?<!${LETTER}) | (?!${LETTER})`, "gu"),
  });

/** A search compares at most about this many characters, however often a long quote repeats itself. */
const MOST_COMPARED = 1e8;

/** Returns `text` with one space wherever white space parts two words, and no other. */
const squeeze = (text: string) => text.replaceAll(/\s+/g, " ").replaceAll(getPatterns().idleSpace, "");

function isInsideWord(text: string, index: number): boolean {
  const { insideWord } = getPatterns();
  insideWord.lastIndex = index;
  return insideWord.test(text);
}

/** This finds quotes in one text, whatever their white space. It indexes the text once for all of them. */
export class QuoteFinder {
  readonly lines: LinedText;
  /** This is the text with no white space. `#indexes` says where each of its characters is in the real one. */
  readonly #dense: string;
  readonly #indexes: Uint32Array;

  constructor(lines: LinedText) {
    this.lines = lines;
    this.#dense = lines.text.replaceAll(/\s+/g, "");
    this.#indexes = new Uint32Array(this.#dense.length);
    for (let real = 0, dense = 0; dense < this.#dense.length; real++) {
      if (lines.text.charCodeAt(real) === this.#dense.charCodeAt(dense)) this.#indexes[dense++] = real;
    }
  }

  /** Yields the occurrences that lie wholly inside `range`, in order. */
  *within(quote: string, { start_line, end_line }: CitedLines): Generator<Occurrence> {
    const candidates = this.#candidates(quote, this.#startOf(start_line), this.#startOf(end_line + 1));
    yield* this.#confirm(quote, candidates);
  }

  /** Returns the occurrences nearest to `line` that pass `test`: up to `count` on either side, the nearest first. */
  near(quote: string, line: number, count: number, test: (found: Occurrence) => boolean): Occurrence[] {
    const here = this.#startOf(line);
    const candidates = [...this.#candidates(quote, 0, this.#dense.length)];
    const split = countBelow(candidates, here);
    return [candidates.slice(0, split).toReversed(), candidates.slice(split)]
      .flatMap((side) => this.#confirm(quote, side).filter(test).take(count).toArray())
      .toSorted((a, b) => Math.abs(a.start_line - line) - Math.abs(b.start_line - line));
  }

  #startOf(line: number): number {
    return countBelow(this.#indexes, this.lines.startOf(line));
  }

  *#candidates(quote: string, from: number, to: number): Generator<number> {
    const [wanted, text] = [quote.replaceAll(/\s+/g, ""), this.#dense.slice(0, to)];
    let tries = Math.ceil(MOST_COMPARED / wanted.length);
    for (let at = text.indexOf(wanted, from); at !== -1 && tries-- > 0; at = text.indexOf(wanted, at + 1)) yield at;
  }

  /** A candidate has the quote's characters. It counts only if it also parts them into the same words. */
  *#confirm(quote: string, candidates: Iterable<number>): Generator<Occurrence> {
    const [words, { length }] = [squeeze(quote), quote.replaceAll(/\s+/g, "")];
    const { lines } = this;
    for (const at of candidates) {
      const [start, end] = [this.#indexes[at] ?? 0, (this.#indexes[at + length - 1] ?? 0) + 1];
      const text = lines.text.slice(start, end);
      if (text !== quote && squeeze(text) !== words) continue;
      const isWhole = !isInsideWord(lines.text, start) && !isInsideWord(lines.text, end);
      yield { start_line: lines.lineAt(start), end_line: lines.lineAt(end - 1), text, index: start, isWhole };
    }
  }
}

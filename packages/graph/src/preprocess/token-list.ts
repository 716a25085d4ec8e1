import { isWord, pairBrackets, type Token } from "./tokens.ts";
import { isName, looksLikeMacro } from "./words.ts";

/** This reads and rewrites tokens by their positions. Past either end there are only empty ones. */
export class TokenList {
  readonly tokens: readonly Token[];
  /** These are the bodies of functions that have been found, each with its braces. */
  readonly bodies: Token[][] = [];
  readonly #partners: Int32Array;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens.filter(({ text }) => text !== "");
    this.#partners = pairBrackets(this.tokens);
  }

  get length(): number {
    return this.tokens.length;
  }

  text(at: number): string {
    return this.tokens[at]?.text ?? "";
  }

  /** Returns the texts from `start` up to `end`. */
  texts(start: number, end: number): string[] {
    return this.tokens.slice(start, end).map(({ text }) => text);
  }

  isWord(at: number): boolean {
    return isWord(this.tokens[at]);
  }

  isName(at: number): boolean {
    return isName(this.tokens[at]);
  }

  looksLikeMacro(at: number): boolean {
    return looksLikeMacro(this.tokens[at]);
  }

  endsLine(at: number): boolean {
    return this.tokens[at]?.line !== this.tokens[at + 1]?.line;
  }

  /** Returns the position of a bracket's partner, and that of any other token itself. */
  findPartner(at: number): number {
    return this.#partners[at] ?? at;
  }

  /** Returns the end of what an opening bracket starts, or of any other single token. */
  skip(at: number): number {
    return Math.max(at, this.findPartner(at));
  }

  /** Returns the end of a name, or of the list in parentheses that follows it. */
  skipCall(at: number): number {
    return this.text(at + 1) === "(" ? this.skip(at + 1) : at;
  }

  /** Returns the first and the last position of each item in the list that a parenthesis opens. */
  listItems(open: number): [first: number, last: number][] {
    const items: [number, number][] = [];
    const close = this.skip(open);
    for (let first = open + 1, at = first; at <= close; at = this.skip(at) + 1) {
      if (at < close && this.text(at) !== ",") continue;
      if (at > first) items.push([first, at - 1]);
      first = at + 1;
    }
    return items;
  }

  /** Makes a bracket an ordinary token. */
  unpair(at: number): void {
    this.#partners[at] = at;
  }

  write(at: number, text: string): void {
    const token = this.tokens[at];
    if (token) token.text = text;
  }

  drop(first: number, last: number): void {
    for (let at = first; at <= last; at++) this.write(at, "");
  }
}

import { MOST_CARD_LENGTH, type Card, type Place } from "../cards.ts";
import { listCodeLines, type CodeLine } from "./code-lines.ts";
import type { Format } from "./format.ts";

export interface Token extends Place {
  /** A "copy" stands for a COPY statement that has not been expanded, and has the member's name as its text. */
  readonly kind: "word" | "string" | "open string" | "period" | "mark" | "copy";
  readonly text: string;
  /** This is the text in upper case, unless it is a string. */
  readonly key: string;
  /** No space stands before it. */
  readonly isJoined: boolean;
  /** The first token of a line has the count of the columns before it. */
  readonly indent?: number;
}

const LETTER = String.raw`\p{L}\p{N}\p{M}_$#@`;
const quoted = (quote: string) => `${quote}[^${quote}]*(?:${quote}${quote}[^${quote}]*)*`;

/** The groups are what stands before a token, a string, its closing quote, and a word. */
const TOKEN = new RegExp(
  String.raw`(\s*)(?:((?:NX|[XNZGUBH])?(?:${quoted('"')}|${quoted("'")})(["'])?)|` +
    String.raw`([+-]?\d*\.\d+(?![${LETTER}-])|[+-]?[${LETTER}][${LETTER}-]*)|==|\*>|--|/\*|\*/|\S)`,
  "iuy",
);

/** The compiler allows a literal 8,192 characters. */
const MOST_CONTINUED_LENGTH = 20_000;

export const withText = (token: Token, text: string): Token => ({
  ...token,
  text,
  key: token.kind === "string" ? text : text.toUpperCase(),
});

/** Returns some tokens as they were written, on one line. */
export const spell = (tokens: readonly Token[]) =>
  tokens.map(({ text, isJoined }, index) => (isJoined || index === 0 ? text : ` ${text}`)).join("");

/** Returns a word, or what a string holds. A string of hex digits has no text that is sure. */
export function unquote({ kind, text }: Token): string | undefined {
  if (kind !== "string") return text;
  const start = text.search(/["']/);
  const quote = text.charAt(start);
  return /[XBH]/i.test(text.slice(0, start)) ? undefined : text.slice(start + 1, -1).replaceAll(quote + quote, quote);
}

function classify([whole, space = "", string, closing, word]: RegExpExecArray, after: string): Token["kind"] {
  if (string) return closing ? "string" : "open string";
  if (word) return "word";
  return whole.slice(space.length) === "." && /^(?:\s|$|==|\*>)/.test(after) ? "period" : "mark";
}

class Scanner {
  readonly tokens: Token[] = [];
  /** SQL has comments of its own, and its commas count. */
  #state: "cobol" | "sql" | "sql comment" = "cobol";

  /** Returns a continuation's text, joined to the token that it continues. That token is taken back. */
  #rejoin({ text }: CodeLine): { text: string; first?: Token } {
    const [last, code] = [this.tokens.at(-1), text.trimStart()];
    if (!last || last.text.length > MOST_CONTINUED_LENGTH) return { text };
    const isLiteral = last.kind === "open string" || (last.kind === "string" && /^(["'])\1[^ .]/.test(code));
    if (!isLiteral && (last.kind !== "word" || /^["']/.test(code))) return { text };
    return { text: last.text + (isLiteral ? code.replace(/^["']/, "") : code), first: this.tokens.pop() };
  }

  /** Returns whether a token is part of the program, and notes what it starts or ends. */
  #keeps({ key }: Token, after: string): boolean {
    const state = this.#state;
    if (key === "END-EXEC") this.#state = "cobol";
    else if (key === "SQL" && this.tokens.at(-1)?.key === "EXEC") this.#state = "sql";
    else if (key === "/*" && state === "sql") this.#state = "sql comment";
    else if (state === "sql comment") this.#state = key === "*/" ? "sql" : state;
    if (key !== "END-EXEC" && (state === "sql comment" || this.#state === "sql comment")) return false;
    return state === "sql" || !((key === "," || key === ";") && /^(?:\s|$)/.test(after));
  }

  scan(line: CodeLine): void {
    const { text, first } = line.isContinuation ? this.#rejoin(line) : { text: line.text, first: undefined };
    const code = /["']/.test(text) ? text : text.trimEnd();
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(code); match; match = TOKEN.exec(code)) {
      const start = match.index + (match[1]?.length ?? 0);
      const [written, after] = [code.slice(start, TOKEN.lastIndex), code.slice(TOKEN.lastIndex, TOKEN.lastIndex + 2)];
      if (written === "*>" || (written === "--" && this.#state === "sql")) return;
      const kind = classify(match, after);
      const key = kind === "string" ? written : written.toUpperCase();
      const isFirst = match.index === 0;
      const token: Token = {
        path: line.path,
        line: line.line,
        column: line.column + start,
        kind,
        text: written,
        key,
        isJoined: !isFirst && start === match.index,
        indent: isFirst ? start : undefined,
      };
      if (this.#keeps(token, after))
        this.tokens.push(isFirst && first ? { ...first, kind, text: written, key } : token);
    }
  }
}

/** Returns a member's tokens, and the places of what could not be made into any. */
export function tokenize(cards: readonly Card[], format: Format): { tokens: Token[]; strays: Place[] } {
  const { usual = [], long = [] } = Object.groupBy(cards, ({ text }) =>
    text.length > MOST_CARD_LENGTH ? "long" : "usual",
  );
  const { lines, strays } = listCodeLines(usual, format);
  const scanner = new Scanner();
  for (const line of lines) scanner.scan(line);
  const { tokens } = scanner;
  return { tokens, strays: [...long, ...strays, ...tokens.filter(({ kind }) => kind === "open string")] };
}

import { shorten, type LineRange, type SymbolDefinition } from "@ancalagon/graph";

/** A place is in the user's own file. Lines and columns count from 1. */
export interface Place {
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

/** A card is one line of a member, or one of its records if it has no line ends. */
export interface Card extends Place {
  readonly text: string;
}

export const CARD_LENGTH = 80;

/** No member has a longer line than this. One that does is not understood. */
export const MOST_CARD_LENGTH = 65_536;

/** A tab reaches the next multiple of eight columns. */
function expandTabs(line: string): string {
  return line.split("\t").reduce((done, next) => done + " ".repeat(8 - (done.length % 8)) + next);
}

/** Splits a member into cards. Records with no line ends are all on line 1, as every other tool sees them. */
export function splitCards(path: string, text: string): Card[] {
  // A transfer from a mainframe may end a file with Ctrl-Z.
  const lines = text
    .replace(/^\uFEFF/, "")
    .replaceAll("\u001A", "")
    .split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  const [first = ""] = lines;
  const isDeck = lines.length === 1 && first.length > CARD_LENGTH && / {8}/.test(first);
  if (!isDeck) return lines.map((line, index) => ({ path, line: index + 1, column: 1, text: expandTabs(line) }));
  return Array.from({ length: Math.ceil(first.length / CARD_LENGTH) }, (_, index) => {
    const start = index * CARD_LENGTH;
    return { path, line: 1, column: start + 1, text: first.slice(start, start + CARD_LENGTH) };
  });
}

export const spanLines = (first: Place, last: Place = first): LineRange => ({
  start_line: first.line,
  end_line: Math.max(first.line, last.line),
});

/** A signature has the whole of any usual entry or statement. */
const SIGNATURE_LENGTH = 1000;

export interface Heading {
  readonly kind: string;
  readonly name: string;
  readonly signature: string;
  readonly first: Place;
  readonly last?: Place;
}

export function define({ kind, name, signature, first, last }: Heading, parent?: SymbolDefinition): SymbolDefinition {
  const scope = parent ? [...parent.scope, parent.name] : [];
  const span = { ...spanLines(first, last), column: first.column };
  return {
    ...span,
    name,
    kind,
    scope,
    depth: scope.length,
    signature: shorten(signature, SIGNATURE_LENGTH),
    isLocal: false,
  };
}

/** Returns the set of some words, which white space separates. */
export const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Lists those of a list that are not undefined. */
export const present = <T>(items: readonly (T | undefined)[]): T[] => items.filter((item) => item !== undefined);

import { expandTabs, shorten, type LineRange, type SymbolDefinition } from "@ancalagon/graph";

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

/** Yields a member's cards. Records with no line ends are all on line 1, as every other tool sees them. */
export function* readCards(path: string, text: string): Generator<Card> {
  // A transfer from a mainframe may end a file with Ctrl-Z.
  const lines = text
    .replace(/^\uFEFF/, "")
    .replaceAll("\u001A", "")
    .split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  const [first = ""] = lines;
  const isDeck = lines.length === 1 && first.length > CARD_LENGTH && / {8}/.test(first);
  if (isDeck) {
    for (let start = 0; start < first.length; start += CARD_LENGTH)
      yield { path, line: 1, column: start + 1, text: first.slice(start, start + CARD_LENGTH) };
  } else
    for (const [index, line] of lines.entries()) yield { path, line: index + 1, column: 1, text: expandTabs(line) };
}

export const splitCards = (path: string, text: string): Card[] => [...readCards(path, text)];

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

/** Lists those of a list that are not undefined. */
export const present = <T>(items: readonly (T | undefined)[]): T[] => items.filter((item) => item !== undefined);

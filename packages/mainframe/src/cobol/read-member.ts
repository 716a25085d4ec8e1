import { mergeRanges, type LineRange, type SymbolDefinition } from "@ancalagon/graph";
import { define, spanLines, splitCards, type Card, type Place } from "../cards.ts";
import { findPieces, type Piece } from "./copy.ts";
import { rankFormats, type Format } from "./format.ts";
import { MAIN_LINE, parse } from "./parse.ts";
import type { Node, Syntax } from "./syntax.ts";
import { spell, tokenize, unquote } from "./tokens.ts";

/** This is a program or a copybook as it stands, with nothing expanded. */
export interface CobolMember {
  readonly format: Format;
  readonly pieces: readonly Piece[];
  readonly syntax: Syntax;
  /** No tokens could be made of what starts at these places. */
  readonly strays: readonly Place[];
  readonly gaps: LineRange[];
}

export function readPieces(cards: readonly Card[], format: Format): { pieces: Piece[]; strays: Place[] } {
  const scanned = tokenize(cards, format);
  const { pieces, strays } = findPieces(scanned.tokens);
  return { pieces, strays: [...scanned.strays, ...strays] };
}

function readAs(cards: readonly Card[], format: Format): CobolMember & { readonly faults: number } {
  const { pieces, strays } = readPieces(cards, format);
  const syntax = parse(pieces.filter((piece) => piece.kind !== "replace"));
  const runs = [...strays.map((place) => [place]), ...syntax.gaps];
  const gaps = mergeRanges(runs.flatMap((run) => (run[0] ? spanLines(run[0], run.at(-1)) : [])));
  return { format, pieces, syntax, strays, gaps, faults: runs.length };
}

/** Reads a member in the likeliest format, or in another if less goes wrong there. */
export function readCobol(cards: readonly Card[]): CobolMember {
  const [likeliest = "fixed", ...others] = rankFormats(cards);
  return others.reduce(
    (best, format) => {
      const next = best.faults > 0 ? readAs(cards, format) : best;
      return next.faults < best.faults && next.pieces.length > 0 ? next : best;
    },
    readAs(cards, likeliest),
  );
}

/** Returns a member's definitions in order, each by its node. */
export function defineNodes({ nodes, programs }: Syntax): Map<Node, SymbolDefinition> {
  const definitions = new Map<Node, SymbolDefinition>();
  const entries = programs.flatMap(({ node: parent, statements }) =>
    statements.flatMap(({ tokens: heading }): Node[] => {
      const [first, name] = heading;
      if (first?.key !== "ENTRY" || name?.kind !== "string") return [];
      return [{ kind: "entry", name: unquote(name) ?? "", rank: 0, parent, first: name, last: name, heading }];
    }),
  );
  for (const node of [...nodes, ...entries].toSorted(
    ({ first: a }, { first: b }) => a.line - b.line || a.column - b.column,
  )) {
    const signature = node.name === MAIN_LINE ? MAIN_LINE : spell(node.heading);
    definitions.set(node, define({ ...node, signature }, node.parent && definitions.get(node.parent)));
  }
  return definitions;
}

/** Returns whether some COBOL has a program, and so is not a copybook. */
export const isProgram = (text: string) => readCobol(splitCards("", text)).syntax.programs.length > 1;

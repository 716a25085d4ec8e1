import type { AddedSource, Outline, SymbolDefinition } from "@ancalagon/graph";
import { splitCards, type Card, type Place } from "../cards.ts";
import { readMaps } from "../cics/bms.ts";
import { readResources, type Resource } from "../cics/csd.ts";
import type { Piece } from "../cobol/copy.ts";
import { defineNodes, readCobol, readPieces } from "../cobol/read-member.ts";
import { readJcl, type JclMember } from "../jcl/read-member.ts";

interface Common extends Outline {
  readonly path: string;
  readonly lines: number;
}

/** Its tokens take much memory, so they are made again when it is linked. */
export interface CobolSource extends Common {
  readonly kind: "cobol";
  readonly isProgram: boolean;
  /** It has an END PROGRAM, as both a nested program and the one around it must. */
  readonly mayNest: boolean;
  readonly readPieces: () => readonly Piece[];
  /** Returns the definition that starts at a place. */
  readonly findDefinition: (place: Place) => SymbolDefinition | undefined;
  /** Returns the definition that the COPY statement at a place belongs to. */
  readonly findCopier: (place: Place) => SymbolDefinition | undefined;
}

export type Member =
  | CobolSource
  | (Common & JclMember & { readonly kind: "jcl" })
  | (Common & { readonly kind: "bms" })
  | (Common & { readonly kind: "cards"; readonly cards: readonly Card[]; readonly resources: readonly Resource[] });

function readSource(common: Pick<Common, "path" | "lines">, text: string, cards: readonly Card[]): CobolSource {
  const { syntax, gaps, format } = readCobol(cards);
  const byNode = defineNodes(syntax);
  const definitions = [...byNode.values()];
  const copiers = new Map(
    syntax.copies.map(({ token, holder }) => [`${token.line} ${token.column}`, holder && byNode.get(holder)]),
  );
  const byPlace = new Map(
    definitions.map((definition) => [`${definition.start_line} ${definition.column}`, definition]),
  );
  return {
    ...common,
    kind: "cobol",
    definitions,
    gaps,
    isProgram: syntax.programs.length > 1,
    mayNest: /\bEND +PROGRAM\b/i.test(text),
    readPieces: makeRereader(common.path, text, format),
    findDefinition: makeFinder(byPlace),
    findCopier: makeFinder(copiers),
  };
}

// These two are made apart from `readSource`, so that they do not keep its tokens alive.
const makeRereader = (path: string, text: string, format: Parameters<typeof readPieces>[1]) => () =>
  readPieces(splitCards(path, text), format).pieces;
const makeFinder = (byPlace: ReadonlyMap<string, SymbolDefinition | undefined>) => (place: Place) =>
  byPlace.get(`${place.line} ${place.column}`);

/** Reads one file by itself. */
export function readMember({ path, text, language }: AddedSource): Member {
  const cards = splitCards(path, text);
  const common = { path, lines: cards.at(-1)?.line ?? 0 };
  if (language.name === "cobol") return readSource(common, text, cards);
  if (language.name === "jcl") return { ...common, kind: "jcl", ...readJcl(cards) };
  if (language.name === "bms") return { ...common, kind: "bms", definitions: readMaps(cards), gaps: [] };
  const resources = readResources(cards);
  return {
    ...common,
    kind: "cards",
    cards,
    resources,
    definitions: resources.map(({ definition }) => definition),
    gaps: [],
  };
}

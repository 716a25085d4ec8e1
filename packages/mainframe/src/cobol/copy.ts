import type { Place } from "../cards.ts";
import { Cursor } from "./cursor.ts";
import { readReplacements, replaceAll, type Replacement } from "./replace.ts";
import { unquote, withText, type Token } from "./tokens.ts";

/** This is a COPY statement, or an INCLUDE of SQL. Its text is the member's name. */
export interface Copy extends Token {
  readonly library?: string;
  readonly replacements: readonly Replacement[];
}

/** This is a REPLACE statement. With no replacements it turns the last one off. */
interface Replace {
  readonly kind: "replace";
  readonly replacements: readonly Replacement[];
}

/** A member's text is tokens, among which these statements stand. */
export type Piece = Token | Copy | Replace;

export const isCopy = (piece: Piece): piece is Copy => piece.kind === "copy";

/** Copybooks may nest so deep, and make one program so many tokens long. */
const MOST_DEPTH = 50;
export const MOST_TOKENS = 5_000_000;

function readCopy(cursor: Cursor, isSql: boolean): Copy | undefined {
  const name = cursor.takeName();
  const library = cursor.accept("OF", "IN") ? cursor.takeName() : undefined;
  cursor.skip("SUPPRESS", "PRINTING");
  const replacements = cursor.accept("REPLACING") ? readReplacements(cursor) : [];
  if (!name || !replacements) return undefined;
  cursor.accept(isSql ? "END-EXEC" : ".");
  const token = withText({ ...name, kind: "copy" }, unquote(name) ?? name.text);
  return { ...token, library: library && unquote(library), replacements };
}

function readReplace(cursor: Cursor): Replace | undefined {
  cursor.skip("ALSO", "LAST");
  const replacements = cursor.accept("OFF") ? [] : readReplacements(cursor);
  cursor.accept(".");
  return replacements && { kind: "replace", replacements };
}

const REPLACE_STARTS = new Set(["==", "OFF", "ALSO", "LAST", "LEADING", "TRAILING"]);

/** Picks out the statements that direct the compiler. `strays` are the starts of those that are not well formed. */
export function findPieces(tokens: readonly Token[]): { pieces: Piece[]; strays: Place[] } {
  const cursor = new Cursor(tokens);
  const pieces: Piece[] = [];
  const strays: Place[] = [];
  let isInExec = false;
  for (let token = cursor.take(); token; token = cursor.take()) {
    const { key } = token;
    let piece: Piece | undefined = token;
    if (key === "EXEC" && cursor.key() === "SQL" && cursor.key(1) === "INCLUDE") {
      cursor.skip("SQL", "INCLUDE");
      piece = readCopy(cursor, true);
    } else if (key === "EXEC" || key === "END-EXEC") isInExec = key === "EXEC";
    else if (key === "COPY" && !isInExec) piece = readCopy(cursor, false);
    else if (key === "REPLACE" && !isInExec && REPLACE_STARTS.has(cursor.key())) piece = readReplace(cursor);
    if (piece) pieces.push(piece);
    else strays.push(token);
  }
  return { pieces, strays };
}

/** Returns the pieces of the member that a statement names, if there is one. */
export type FindCopybook = (copy: Copy) => readonly Piece[] | undefined;

export interface Expansion {
  /** Each keeps the place that it has in its own member. A COPY that was not expanded is still there, as one token. */
  readonly tokens: readonly Token[];
  /** This says why some copybooks that exist were left out. */
  readonly fault?: string;
}

/** Puts each copybook in its statement's place, and makes all replacements. */
export function expand(top: readonly Piece[], findCopybook: FindCopybook, most = MOST_TOKENS): Expansion {
  const open = new Set([top]);
  const sizes = new Map<readonly Piece[], number>();
  let [room, fault] = [most, ""];
  const tooLong = "its copybooks make it too long";

  function replace(tokens: readonly Token[], replacements: readonly Replacement[]): readonly Token[] {
    if (replacements.length === 0) return tokens;
    const made = replaceAll(tokens, replacements, tokens.length + Math.max(room, 0));
    room -= made.length - tokens.length;
    if (room < 0) fault = tooLong;
    return made;
  }

  /** Counts a member's tokens with all its copybooks, so that one which is too long is refused before any is copied. */
  function measure(pieces: readonly Piece[], depth: number): number {
    const known = depth > MOST_DEPTH ? 0 : sizes.get(pieces);
    if (known !== undefined) return known;
    sizes.set(pieces, 0);
    const inner = pieces.filter(isCopy).map((copy) => measure(findCopybook(copy) ?? [], depth + 1));
    const size = inner.reduce((sum, one) => sum + one, pieces.length);
    sizes.set(pieces, size);
    return size;
  }

  function include(copy: Copy): readonly Token[] {
    const pieces = findCopybook(copy);
    if (!pieces) return [copy];
    if (open.has(pieces)) fault = `the copybook ${copy.text} includes itself`;
    else if (open.size > MOST_DEPTH) fault = `its copybooks nest more than ${MOST_DEPTH} deep`;
    else if (measure(pieces, 0) > room || (room -= pieces.length + 1) < 0) fault = tooLong;
    else {
      open.add(pieces);
      const tokens = replace(expandMember(pieces), copy.replacements);
      open.delete(pieces);
      return tokens;
    }
    return [copy];
  }

  function expandMember(pieces: readonly Piece[]): Token[] {
    let stretch: { tokens: Token[]; replacements: readonly Replacement[] } = { tokens: [], replacements: [] };
    const stretches = [stretch];
    for (const piece of pieces) {
      if (piece.kind === "replace") stretches.push((stretch = { tokens: [], replacements: piece.replacements }));
      else if (isCopy(piece)) for (const token of include(piece)) stretch.tokens.push(token);
      else stretch.tokens.push(piece);
    }
    return stretches.length === 1 ? stretch.tokens : stretches.flatMap((one) => replace(one.tokens, one.replacements));
  }

  const tokens = expandMember(top);
  return { tokens, fault: fault || undefined };
}

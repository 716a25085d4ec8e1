import { setOf } from "@ancalagon/graph";
import { present } from "../cards.ts";
import { endsSentence, type Cursor } from "./cursor.ts";
import { spell, type Token } from "./tokens.ts";

/** An entry describes one data item or condition. */
export interface Entry {
  readonly level: number;
  /** These run from its level number to its period. */
  tokens: readonly Token[];
  /** A filler has none. */
  name?: Token;
  picture?: string;
  /** This is a usage's name in `USAGES`. */
  usage?: string;
  redefines?: Token;
  /** These are the first and the last item of a RENAMES clause. */
  renames?: readonly Token[];
  /** These are numbers, or the names of constants. */
  occurs?: { readonly least?: string; readonly most: string };
  /** These are the name of its counter, and then those of the groups around that. */
  dependsOn?: readonly Token[];
  sign?: { readonly isLeading: boolean; readonly isSeparate: boolean };
  values?: readonly Token[];
  isAligned?: boolean;
  isGlobal?: boolean;
  isExternal?: boolean;
  isBlankWhenZero?: boolean;
  /** This says what was not understood. */
  fault?: string;
}

const USAGES = setOf(`
  DISPLAY DISPLAY-1 NATIONAL UTF-8 BINARY PACKED-DECIMAL COMP COMP-1 COMP-2 COMP-3 COMP-4 COMP-5 COMP-6 COMP-X INDEX POINTER
  POINTER-32 PROCEDURE-POINTER FUNCTION-POINTER PROGRAM-POINTER BINARY-CHAR BINARY-SHORT BINARY-LONG BINARY-DOUBLE FLOAT-SHORT
  FLOAT-LONG`);

const nameUsage = (key: string) => key.replace(/^COMPUTATIONAL/, "COMP");

export function findLevel({ key }: Token): number | undefined {
  return /^(?:0?[1-9]|[1-4]\d|66|77|78|88)$/.test(key) ? Number(key) : undefined;
}

const startsClause = (key: string) => CLAUSES.has(key) || USAGES.has(nameUsage(key));

/** The compiler assumes a period before a level number that starts a line. */
function endsEntry(token: Token | undefined): boolean {
  return !token || endsSentence(token) || (token.indent !== undefined && findLevel(token) !== undefined);
}

function readPicture(cursor: Cursor, entry: Entry): void {
  cursor.skip("IS");
  let depth = 0;
  const first = cursor.peek();
  const parts = cursor.takeUntil((token) => {
    const isPart = token === first || depth > 0 || token.key === "(" || (token.isJoined && !startsClause(token.key));
    depth += Number(token.key === "(") - Number(token.key === ")");
    return endsSentence(token) || !isPart;
  });
  entry.picture = parts.map(({ key }) => key).join("");
}

function readOccurs(cursor: Cursor, entry: Entry): void {
  const first = cursor.takeName()?.key ?? "";
  entry.occurs = cursor.accept("TO") ? { least: first, most: cursor.takeName()?.key ?? "" } : { most: first };
  cursor.skip("TIMES");
}

/** A condition has a list of values. In any other entry, a number on a new line is the next entry's level. */
function readValues(cursor: Cursor, entry: Entry): void {
  cursor.skip("IS", "ARE");
  const first = cursor.peek();
  const isNextEntry = (token: Token) =>
    endsEntry(token) && (startsClause(cursor.key(2)) || /^\w+-(?!VALUES?$)/.test(cursor.key(1)));
  const isEnd = (token: Token) =>
    entry.level === 88 ? isNextEntry(token) : endsEntry(token) || startsClause(token.key);
  entry.values = cursor.takeUntil((token) => endsSentence(token) || (token !== first && isEnd(token)));
}

function readSign(cursor: Cursor, entry: Entry): void {
  const isLeading = cursor.key(-1) === "LEADING";
  entry.sign = { isLeading, isSeparate: cursor.accept("SEPARATE") };
  cursor.skip("CHARACTER");
}

function readRenames(cursor: Cursor, entry: Entry): void {
  const names = [cursor.takeQualified()[0], cursor.accept("THRU", "THROUGH") ? cursor.takeQualified()[0] : undefined];
  entry.renames = present(names);
}

type ReadClause = (cursor: Cursor, entry: Entry) => unknown;

const skipNames: ReadClause = (cursor) => cursor.takeUntil((token) => endsEntry(token) || startsClause(token.key));

function readAligned(cursor: Cursor, entry: Entry): void {
  entry.isAligned = true;
  cursor.accept("LEFT", "RIGHT");
}

const READERS: Readonly<Record<string, ReadClause>> = {
  "PIC PICTURE": readPicture,
  "VALUE VALUES CONSTANT": readValues,
  "LEADING TRAILING": readSign,
  "SYNC SYNCHRONIZED SYNCHRONISED": readAligned,
  "ASCENDING DESCENDING INDEXED": (cursor, entry) => (cursor.skip("KEY", "IS"), skipNames(cursor, entry)),
  "JUST JUSTIFIED": (cursor) => cursor.skip("RIGHT"),
  "USAGE SIGN IS SIGNED VOLATILE BASED GROUP-USAGE": () => undefined,
  OCCURS: readOccurs,
  RENAMES: readRenames,
  DEPENDING: (cursor, entry) => (cursor.skip("ON"), (entry.dependsOn = cursor.takeQualified())),
  REDEFINES: (cursor, entry) => (entry.redefines = cursor.takeName()),
  BLANK: (cursor, entry) => (cursor.skip("WHEN"), (entry.isBlankWhenZero = cursor.accept("ZERO", "ZEROS", "ZEROES"))),
  UNSIGNED: (_, entry) => (entry.usage += " UNSIGNED"),
  GLOBAL: (_, entry) => (entry.isGlobal = true),
  EXTERNAL: (_, entry) => (entry.isExternal = true),
};

const CLAUSES = new Map(Object.entries(READERS).flatMap(([keys, read]) => keys.split(" ").map((key) => [key, read])));

/** Reads the entry that starts at the cursor with a level number. */
export function readEntry(cursor: Cursor, level: number): Entry {
  const start = cursor.at++;
  const entry: Entry = { level, tokens: [] };
  if (!cursor.accept("FILLER") && !startsClause(cursor.key())) entry.name = cursor.takeName();
  while (!endsEntry(cursor.peek())) {
    const key = cursor.take()?.key ?? "";
    if (USAGES.has(nameUsage(key))) entry.usage = nameUsage(key);
    else if (CLAUSES.has(key)) CLAUSES.get(key)?.(cursor, entry);
    else {
      cursor.at--;
      entry.fault = `"${spell(cursor.takeUntil(endsEntry).slice(0, 8))}" is not a clause that is known here`;
    }
  }
  cursor.accept(".");
  entry.tokens = cursor.tokens.slice(start, cursor.at);
  return entry;
}

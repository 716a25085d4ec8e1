import type { DatabaseSync, SQLOutputValue, StatementSync } from "node:sqlite";
import { errorMessage, type PurePath } from "@ancalagon/fs";

/** A database's latest changes may lie in files of its name with these endings. */
export const COMPANION_ENDINGS = ["-wal", "-journal"];

/** A blob is shown up to so many bytes. */
const LONGEST_BLOB = 1024;

/** `start` is the first bytes of a file, one character each. */
export const isDatabase = (start: string) => start.startsWith("SQLite format 3\0");

export const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** Returns the path of a table's rows in the view of its database. */
export const locateTable = (name: string) => `tables/${name.replaceAll(/[/%]/g, encodeURIComponent)}.jsonl`;

/** Opens a copy of a database. SQLite may change the copy, to take in its companions. */
export async function openDatabase(copy: PurePath): Promise<DatabaseSync> {
  const sqlite = await import("node:sqlite");
  const database = new sqlite.DatabaseSync(copy.text);
  try {
    database.exec("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY");
    database.exec("SELECT count(*) FROM sqlite_schema");
  } catch (error) {
    throw new Error(`it is cut off, damaged or encrypted (${errorMessage(error)})`, { cause: error });
  }
  return database;
}

/** Returns a value as JSON. A whole number keeps all of its digits, and a blob is written as SQL writes it. */
function formatValue(value: SQLOutputValue): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return value > 0 ? "9e999" : "-9e999";
  if (!(value instanceof Uint8Array)) return JSON.stringify(value);
  const digits = Buffer.from(value.subarray(0, LONGEST_BLOB)).toString("hex");
  return `"x'${digits}'${value.length > LONGEST_BLOB ? ` (the start of ${value.length} bytes)` : ""}"`;
}

/** Yields each row of a query as its values in JSON. Columns may share a name. */
export function* readRows(statement: StatementSync): Iterable<string[]> {
  statement.setReadBigInts(true);
  statement.setReturnArrays(true);
  for (const row of statement.iterate()) yield Object.values(row).map(formatValue);
}

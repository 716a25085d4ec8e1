import type { DatabaseSync } from "node:sqlite";
import { formatCount, inline } from "@ancalagon/contracts";
import { DISK, errorMessage, writePieces } from "@ancalagon/fs";
import * as v from "valibot";
import { linesFile, type Part, type Source } from "../converter.ts";
import { locateTable, openDatabase, quoteName, readRows } from "../sqlite/database.ts";

/** The rows of one table end after so many characters, and those of all tables after four times as many. */
const MOST_LENGTH = 32 * 2 ** 20;

const Entries = v.array(
  v.object({ type: v.string(), name: v.string(), sql: v.string(), rootpage: v.nullable(v.number()) }),
);

/** Yields a table's file and what that leaves out, and returns its length. */
function* viewTable(database: DatabaseSync, name: string, room: number): Generator<Part, number> {
  const path = locateTable(name);
  let [length, count] = [0, 0];
  let why: string | undefined;

  function* listLines(): Iterable<string> {
    try {
      const statement = database.prepare(`SELECT * FROM ${quoteName(name)}`);
      const keys = statement.columns().map((column) => JSON.stringify(column.name));
      for (const row of readRows(statement)) {
        if (length >= room) {
          why = `the table is too large, so it has only the first ${formatCount(count, "row")}; query_sql reads all`;
          return;
        }
        const line = `{${row.map((value, index) => `${keys[index]}:${value}`).join(",")}}`;
        [length, count] = [length + line.length, count + 1];
        yield line;
      }
    } catch (error) {
      why = `the table cannot be read beyond ${formatCount(count, "row")} (${errorMessage(error)})`;
    }
  }
  yield linesFile(path, listLines());
  if (why !== undefined) yield { kind: "left out", path, why };
  return length;
}

export async function* convert({ name, path, companions, scratch }: Source): AsyncIterable<Part> {
  const copy = scratch.join("database");
  for (const [own, from] of [[name, path] as const, ...companions])
    await writePieces(scratch.join(copy.name + own.slice(name.length)), DISK.stream(from));
  using database = await openDatabase(copy);
  const schema = v.parse(Entries, database.prepare("SELECT * FROM sqlite_schema WHERE sql IS NOT NULL").all());
  yield linesFile(
    "schema.sql",
    schema.map(({ sql }) => `${sql};`),
  );

  // An SQL view or a virtual table is a program of the file's own, so only stored tables are read.
  const { stored = [], computed = [] } = Object.groupBy(
    schema.filter(({ type }) => type === "table" || type === "view"),
    ({ rootpage }) => (rootpage ? "stored" : "computed"),
  );
  let room = 4 * MOST_LENGTH;
  for (const table of stored)
    room -= yield* viewTable(database, table.name, Math.min(Math.max(room, 2 ** 16), MOST_LENGTH));
  const names = computed.map((table) => inline(table.name)).join(", ");
  if (names) yield { kind: "note", text: `Views and virtual tables have no file, but query_sql reads them: ${names}.` };
}

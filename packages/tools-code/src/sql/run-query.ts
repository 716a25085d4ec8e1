// This runs in the helper process, on a copy of the file.
import type { DatabaseSync } from "node:sqlite";
import { formatCount, isRefusal } from "@ancalagon/contracts";
import { errorMessage, PurePath } from "@ancalagon/fs";
import { openDatabase, quoteName, readRows } from "@ancalagon/views/sqlite";
import type { SqlAnswer, SqlJob } from "../helper-jobs.ts";
import { checkColumns } from "./check-columns.ts";
import { requireOneQuery } from "./check-query.ts";
import { loadCsv } from "./load-csv.ts";

const MOST_ROWS = 10_000;
const MOST_LENGTH = 2_000_000;

const listNames = (database: DatabaseSync, sql: string, ...values: string[]) =>
  database
    .prepare(sql)
    .all(...values)
    .map(({ name }) => String(name));

const listTables = (database: DatabaseSync) =>
  listNames(database, "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')");

function writeResult(database: DatabaseSync, sql: string): string[] {
  const statement = database.prepare(sql);
  const lines = [
    statement
      .columns()
      .map(({ name }) => JSON.stringify(name))
      .join("\t"),
  ];
  let length = 0;
  for (const row of readRows(statement)) {
    const line = row.join("\t");
    if (lines.length > MOST_ROWS || (length += line.length) > MOST_LENGTH)
      return [
        `[Only the first ${formatCount(lines.length - 1, "row")} fit. Use LIMIT and OFFSET, or fewer columns.]`,
        ...lines,
      ];
    lines.push(line);
  }
  return [...lines, `[${formatCount(lines.length - 1, "row")}.]`];
}

/** Says what there is to query, after a name was not found. */
function describeTables(database: DatabaseSync): string {
  const tables = listTables(database);
  const [only] = tables;
  if (only === undefined) return "It has no tables.";
  if (tables.length > 1) return `Its tables are ${tables.map(quoteName).join(", ")}.`;
  const columns = listNames(database, "SELECT name FROM pragma_table_info(?)", only);
  return `Its table is ${quoteName(only)}, with the columns ${columns.map(quoteName).join(", ")}.`;
}

/** SQLite's own tables can only be emptied, and those in which a virtual table keeps its rows go only with that. */
function dropTable(database: DatabaseSync, table: string): void {
  const owners = "SELECT name FROM pragma_table_list WHERE type = 'virtual' AND instr(?, name || '_') = 1";
  const drop = table.startsWith("sqlite_") ? "DELETE FROM" : "DROP TABLE IF EXISTS";
  database.exec("PRAGMA foreign_keys = OFF");
  for (const name of [...listNames(database, owners, table), table]) database.exec(`${drop} ${quoteName(name)}`);
}

/** Lists the tables that have a file in the database's view. Of a file that is no database, the query will tell. */
export async function findTables(path: string): Promise<string[]> {
  using database = await openDatabase(PurePath.of(path)).catch(() => undefined);
  return database ? listNames(database, "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0") : [];
}

export async function runQuery({ path, sql, csv, hidden }: SqlJob): Promise<SqlAnswer> {
  let database: DatabaseSync | undefined;
  try {
    requireOneQuery(sql);
    database = await openDatabase(PurePath.of(csv ? `${path}.db` : path));
    for (const table of hidden) dropTable(database, table);
    const columns = csv ? await loadCsv(database, PurePath.of(path), csv) : [];
    const remarks = checkColumns(sql, columns).map((remark) => `[${remark}]`);
    database.exec("PRAGMA query_only = ON");
    return { isDone: true, text: [...remarks, ...writeResult(database, sql)].join("\n") };
  } catch (error) {
    const message = errorMessage(error);
    const hint = database && /^no such (table|column)/.test(message) ? ` ${describeTables(database)}` : "";
    return { isDone: false, text: isRefusal(error) ? message : `${message}.${hint}` };
  } finally {
    database?.close();
  }
}

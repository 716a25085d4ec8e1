import type { DatabaseSync } from "node:sqlite";
import { formatCount, Refusal, toOneLine } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { quoteName } from "@ancalagon/views/sqlite";
import type { CsvOptions } from "../helper-jobs.ts";
import { ColumnSurvey, isNumber, spellNumber, type ColumnType, type Style } from "./cell-types.ts";
import { findSeparator, readRows, type Row } from "./read-csv.ts";

export type Column = ColumnType & { readonly name: string; readonly index: number };

/** SQLite takes no more. */
const MOST_COLUMNS = 2000;

const TOTAL = /^((grand|sub) ?)?(totals?|totale|sum|summe|somme|gesamt|итого|合計|合计)( [^,]+)?:?$/i;

const SKIP = "Name the lines to leave out in `skip_lines`";

const show = ({ line, cells }: Row) => `line ${line} (${JSON.stringify(toOneLine(cells.join(", "), 80))})`;

/** This is what one pass over the file learns. */
interface Survey {
  readonly top: Row;
  readonly columns: readonly ColumnSurvey[];
  /** It has so many rows of data, from the first to the last. */
  readonly count: number;
  readonly first?: Row;
  readonly last?: Row;
  /** This is the first row that repeats the header, or is called a total and no more. */
  readonly stray?: Row;
}

const isStray = ({ cells }: Row, top: Row) =>
  cells.every((cell, index) => cell === top.cells[index]) ||
  cells.some((cell) => TOTAL.test(cell) && !TOTAL.exec(cell)?.[4]);

/** A separator at the end of a line adds no cell. */
function requireWidth(row: Row, top: Row): void {
  const needed = top.cells.findLastIndex((cell) => cell !== "") + 1;
  if (row.cells.length >= needed && row.cells.slice(top.cells.length).every((cell) => cell === "")) return;
  const counts = `${formatCount(row.cells.length, "cell")}, but ${show(top)} has ${top.cells.length}`;
  throw new Refusal(`Its ${show(row)} has ${counts}. One may be a title or a note, or be cut off. ${SKIP}.`);
}

async function surveyRows(rows: AsyncIterable<Row>, hasHeader: boolean): Promise<Survey> {
  let [top, first, last, stray]: (Row | undefined)[] = [];
  let columns: ColumnSurvey[] = [];
  let count = 0;
  for await (const row of rows) {
    if (!top) [top, columns] = [row, row.cells.map(() => new ColumnSurvey())];
    if (columns.length > MOST_COLUMNS) throw new Refusal(`It has more than ${formatCount(MOST_COLUMNS, "column")}.`);
    if (hasHeader && row === top) continue;
    requireWidth(row, top);
    for (const [index, column] of columns.entries()) column.add(row.cells[index] ?? "", row.line);
    [first, last, count] = [first ?? row, row, count + 1];
    if (!stray && row !== top && isStray(row, top)) stray = row;
  }
  if (!top) throw new Refusal("It has no rows.");
  return { top, columns, first, last, stray, count };
}

/** Refuses a first row that may not be the header. */
function checkHeader({ top, columns }: Survey): void {
  const advice = "Set `header` to true if it names the columns, or to false if it is data.";
  // A column of row numbers often has no name.
  if (columns.some(({ values }, index) => index > 0 && values > 0 && top.cells[index] === ""))
    throw new Refusal(`Its ${show(top)} leaves a column with no name, so it may be a title. ${SKIP}. ${advice}`);
  const numeric = top.cells.filter(
    (_, index) => columns[index]?.values && columns[index].numbers === columns[index].values,
  );
  if (numeric.length > 0 && numeric.every(isNumber))
    throw new Refusal(`Its ${show(top)} has numbers where a header has names. ${advice}`);
}

/** Refuses a row that may not be data. */
function checkRows({ columns, first, last, stray, count }: Survey): void {
  if (!first || !last || first === last) return;
  const advice = `${SKIP}, or give an empty list to keep them all.`;
  const numeric = [...columns.entries()].filter(([, { numbers, values }]) => numbers > 1 && numbers >= values - 1);
  const firstCells = numeric.map(([index]) => first.cells[index] ?? "");
  const isWord = (cell: string) => /^\D+$/.test(cell) && spellNumber(cell, "point") !== null;
  if (firstCells.some(isWord) && !firstCells.some((cell) => /\d/.test(cell)))
    throw new Refusal(
      `Its ${show(first)} has words above numbers, so it may be units or more of the header. ${advice}`,
    );
  const isLoneBlank = last.cells[0] === "" && columns[0]?.values === count - 1;
  const doubted = stray ?? (isLoneBlank || last.cells.some((cell) => TOTAL.test(cell)) ? last : undefined);
  if (doubted && columns.some(({ numbers }) => numbers > 1))
    throw new Refusal(`Its ${show(doubted)} may be a total, or the header again. ${advice}`);
}

function describeColumns({ top, columns }: Survey, hasHeader: boolean, separator: string): Column[] {
  const styles = new Set(columns.flatMap((column) => column.findStyle() ?? []));
  // Where commas are decimal marks, spreadsheets separate by something else.
  const fallback: Style | undefined = separator !== "," || styles.size > 1 ? undefined : "point";
  const usual = styles.size === 1 ? [...styles][0] : fallback;
  const taken = new Set<string>();
  return columns.flatMap((column, index) => {
    const given = hasHeader ? (top.cells[index] ?? "").replaceAll("\0", "") : "";
    if (given === "" && column.values === 0 && hasHeader) return [];
    let name = given || `column_${index + 1}`;
    while (taken.has(name.toLowerCase())) name = `${name}_${index + 1}`;
    taken.add(name.toLowerCase());
    return { ...column.decide(usual), name, index };
  });
}

/** Loads a CSV file, which is in UTF-8, as one table. Returns its columns. */
export async function loadCsv(database: DatabaseSync, path: PurePath, options: CsvOptions): Promise<Column[]> {
  const { table, header, skip_lines: skipped } = options;
  const [separator, hasHeader, unwanted] = [findSeparator(path), header !== false, new Set(skipped)];
  async function* readWanted(): AsyncIterable<Row> {
    for await (const row of readRows(path, separator)) if (!unwanted.has(row.line)) yield row;
  }
  const survey = await surveyRows(readWanted(), hasHeader);
  if (header === undefined) checkHeader(survey);
  if (skipped === undefined) checkRows(survey);
  const asText = new Set(options.text_columns?.map((name) => name.toLowerCase()));
  const columns = describeColumns(survey, hasHeader, separator).map((column): Column =>
    asText.has(column.name.toLowerCase()) ? { kind: "text", name: column.name, index: column.index } : column,
  );

  const nameType = (column: Column) => (column.kind === "text" ? "TEXT" : column.isWhole ? "INTEGER" : "REAL");
  const declared = columns.map((column) => `${quoteName(column.name)} ${nameType(column)}`);
  database.exec(`PRAGMA synchronous = OFF; BEGIN; CREATE TABLE ${quoteName(table)} (${declared.join(", ")})`);
  const insert = database.prepare(`INSERT INTO ${quoteName(table)} VALUES (${columns.map(() => "?").join(", ")})`);
  for await (const { line, cells } of readWanted()) {
    if (hasHeader && line === survey.top.line) continue;
    const read = (column: Column, cell = cells[column.index] ?? "") =>
      column.kind === "number" ? spellNumber(cell, column.style) : cell || null;
    insert.run(...columns.map((column) => read(column)));
  }
  database.exec("COMMIT");
  return columns;
}

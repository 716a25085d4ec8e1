import { formatNumber, head, inline, Refusal } from "@ancalagon/contracts";
import writeExcelFile, { type Cell } from "write-excel-file/node";
import { makeNamesUnique, toCellText, type Sheet, type SheetValue } from "./sheet.ts";

/** These are Excel's limits. */
const [LONGEST_NAME, LONGEST_CELL, MOST_ROWS, MOST_COLUMNS] = [31, 32_767, 1_048_576, 16_384];

const [NARROWEST, WIDEST] = [8, 70];

/** Returns a name that Excel allows for a sheet. It keeps "History" for itself. */
const toSheetName = (name: string) =>
  name.replaceAll(/[^\p{L}\p{M}\p{N} _.-]/gu, "_").replace(/^(history|\s*)$/i, "$1_");

function splitText(text: string): string[] {
  const pieces = [head(text, LONGEST_CELL)];
  for (let start = pieces[0]?.length ?? 0; start < text.length; start += pieces.at(-1)?.length ?? 0) {
    pieces.push(head(text.slice(start), LONGEST_CELL));
  }
  return pieces;
}

/** Returns the columns, each with its title first. Text that is too long for a cell goes on in further columns. */
function listColumns({ titles, rows }: Sheet): SheetValue[][] {
  return titles.flatMap((title, index) => {
    const cells = rows.map(({ [index]: value = null }) =>
      typeof value === "string" ? splitText(prepareText(value)) : [value],
    );
    const count = cells.reduce((most, { length }) => Math.max(most, length), 1);
    const name = head(prepareText(title), 255);
    return Array.from({ length: count }, (_, part) => [
      part === 0 ? name : `${name} (continued)`,
      ...cells.map((pieces) => pieces[part] ?? null),
    ]);
  });
}

/** A workbook reads _x0041_ as "A", unless its first sign is itself spelled that way. */
const keepLiteral = (text: string) => text.replaceAll(/_(?=x[\da-f]{4}_)/gi, "_x005F_");

/** The library drops the sign for a character that could not be decoded, so that is written as an escape. */
const prepareText = (text: string) => toCellText(text).replaceAll("\uFFFD", "\\ufffd");

/** Text gets the format "@", so that it does not become a formula or a date even when its cell is edited. */
function toCell(value: SheetValue, isTitle: boolean): Cell {
  if (value === null) return null;
  if (typeof value !== "string") return { value, alignVertical: "top" };
  const style = isTitle ? ({ fontWeight: "bold", backgroundColor: "#EEEEEE" } as const) : {};
  return { value: keepLiteral(value), type: String, format: "@", wrap: true, alignVertical: "top", ...style };
}

function measureColumn(values: readonly SheetValue[]): { width: number } {
  const measure = (value: SheetValue) => String(value ?? "").split("\n", 1)[0]?.length ?? 0;
  const widest = values.reduce<number>((most, value) => Math.max(most, measure(value)), 0);
  return { width: Math.min(WIDEST, Math.max(NARROWEST, Math.ceil(widest * 1.1) + 2)) };
}

function layOutSheet(sheet: Sheet) {
  const columns = listColumns(sheet);
  if (sheet.rows.length >= MOST_ROWS || columns.length > MOST_COLUMNS) {
    const limit = `${formatNumber(MOST_ROWS)} rows and ${formatNumber(MOST_COLUMNS)} columns`;
    throw new Refusal(
      `The table ${inline(sheet.name)} is too large for a sheet, which holds ${limit}. Write it as CSV.`,
    );
  }
  const data = (columns[0] ?? []).map((_, row) => columns.map((values) => toCell(values[row] ?? null, row === 0)));
  return { data, columns: columns.map(measureColumn), stickyRowsCount: 1 };
}

/** Writes tables as the sheets of an .xlsx file. No cell is a formula. */
export function writeWorkbook(sheets: readonly Sheet[]): Promise<Uint8Array> {
  const names = makeNamesUnique(
    sheets.map(({ name }) => toSheetName(name)),
    LONGEST_NAME,
  );
  return writeExcelFile(sheets.map((sheet, index) => ({ sheet: names[index], ...layOutSheet(sheet) }))).toBuffer();
}

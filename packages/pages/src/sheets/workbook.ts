import { formatNumber, head, inline, Refusal } from "@ancalagon/contracts";
import stringWidth from "string-width";
import writeExcelFile, { type Cell } from "write-excel-file/node";
import {
  getCellAddress,
  getOrderOfSiblings,
  insertElementMarkupAccordingToOrderOfSiblings,
} from "write-excel-file/utility";
import { makeNamesUnique, toCellText, type Sheet, type SheetValue } from "./sheet.ts";

/** These are Excel's limits. */
const LONGEST_NAME = 31;
const LONGEST_CELL = 32_767;
const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;

const NARROWEST = 8;
const WIDEST = 70;

/** Heights are in points. */
const LINE_HEIGHT = 15;
const TALLEST = 409;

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
function splitColumns({ titles, rows }: Sheet): SheetValue[][] {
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
function toCell(value: SheetValue, isTitle: boolean, height: number): Cell {
  if (value === null) return null;
  if (typeof value !== "string") return { value, height, alignVertical: "top" };
  const style = isTitle ? ({ fontWeight: "bold", backgroundColor: "#EEEEEE" } as const) : {};
  return { value: keepLiteral(value), type: String, format: "@", wrap: true, height, alignVertical: "top", ...style };
}

/** Returns the width of each line of a cell, with room for capitals. */
const measureLines = (value: SheetValue) =>
  String(value ?? "")
    .split("\n")
    .map((line) => Math.ceil(stringWidth(line) * 1.1));

/** Returns a column's width, and the lines that each of its cells then takes. A title leaves room for its filter. */
function measureColumn(values: readonly SheetValue[]): { width: number; lines: number[] } {
  const cells = values.map(measureLines);
  const widest = cells.flat().reduce((most, width) => Math.max(most, width), (cells[0]?.[0] ?? 0) + 2);
  const width = Math.min(WIDEST, Math.max(NARROWEST, widest));
  return {
    width: width + 2,
    lines: cells.map((own) => own.reduce((sum, line) => sum + Math.max(1, Math.ceil(line / width)), 0)),
  };
}

function layOutSheet(sheet: Sheet) {
  const columns = splitColumns(sheet);
  if (sheet.rows.length >= MOST_ROWS || columns.length > MOST_COLUMNS) {
    const limit = `${formatNumber(MOST_ROWS)} rows and ${formatNumber(MOST_COLUMNS)} columns`;
    throw new Refusal(
      `The table ${inline(sheet.name)} is too large for a sheet, which holds ${limit}. Write it as CSV.`,
    );
  }
  const sizes = columns.map(measureColumn);
  const data = (columns[0] ?? []).map((_, row) => {
    // Not every reader fits a row to its text, and one that does not would hide all but a row's first citation.
    const height = Math.min(TALLEST, LINE_HEIGHT * Math.max(...sizes.map(({ lines }) => lines[row] ?? 1)));
    return columns.map((values) => toCell(values[row] ?? null, row === 0, height));
  });
  return { data, columns: sizes.map(({ width }) => ({ width })), stickyRowsCount: 1 };
}

const SHEET_FILE = "xl/worksheets/sheet{id}.xml";

/** Puts a filter on each title of a sheet, which the library has no option for. */
function addFilter(xml: string, data: readonly (readonly Cell[])[] = []): string {
  if (data.length < 3) return xml;
  const filter = `<autoFilter ref="A1:${getCellAddress(data.length - 1, (data[0]?.length ?? 1) - 1)}"/>`;
  return insertElementMarkupAccordingToOrderOfSiblings(
    xml,
    filter,
    getOrderOfSiblings(SHEET_FILE, "worksheet") ?? [],
    "worksheet",
  );
}

/** Writes tables as the sheets of an .xlsx file. No cell is a formula. */
export function writeWorkbook(sheets: readonly Sheet[]): Promise<Uint8Array> {
  const names = makeNamesUnique(
    sheets.map(({ name }) => toSheetName(name)),
    LONGEST_NAME,
  );
  const laidOut = sheets.map((sheet, index) => ({ sheet: names[index], ...layOutSheet(sheet) }));
  const transform = (xml: string, _: unknown, { sheetIndex }: { sheetIndex: number }) =>
    addFilter(xml, laidOut[sheetIndex]?.data);
  const features = [{ files: { transform: { [SHEET_FILE]: { transform } } } }];
  return writeExcelFile(laidOut, { fontFamily: "Calibri", fontSize: 11, features }).toBuffer();
}

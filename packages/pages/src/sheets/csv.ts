import { stringify } from "csv-stringify/sync";
import { makeNamesUnique, toCellText, type Sheet } from "./sheet.ts";

/** A file's name may have 255 bytes, and a character takes up to three for each of its units. */
const LONGEST_NAME = 80;

/** Returns a name that stays inside its folder, is not hidden, and is allowed on Windows. */
function toFileName(name: string): string {
  const plain = name.replaceAll(/[^\p{L}\p{M}\p{N} _.-]|^[ .-]/gu, "_");
  return /^(con|prn|aux|nul|com\d|lpt\d|)(\.|$)/i.test(plain) ? `_${plain}` : plain;
}

/**
 * Writes a table as Excel expects it: UTF-8 with a byte order mark, and CRLF. All text is quoted, so that it stays whole
 * where ";" also separates, and text that would be read as a formula gets an apostrophe before it.
 */
export function writeCsv({ titles, rows }: Sheet): string {
  return `\uFEFF${writeCsvRows(titles.length === 0 ? [] : [titles, ...rows])}`;
}

/** Writes rows that go on from what `writeCsv` wrote. */
export function writeCsvRows(rows: Sheet["rows"]): string {
  const options = { record_delimiter: "windows", quoted_string: true, escape_formulas: true } as const;
  return stringify([...rows], { ...options, cast: { string: toCellText, boolean: String } });
}

/** Writes each table as CSV, under a file name of its own. */
export function writeCsvFiles(sheets: readonly Sheet[]): { name: string; content: string }[] {
  const names = makeNamesUnique(
    sheets.map(({ name }) => toFileName(name)),
    LONGEST_NAME,
  );
  return sheets.map((sheet, index) => ({ name: `${names[index]}.csv`, content: writeCsv(sheet) }));
}

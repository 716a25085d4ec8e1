import { pipeline } from "node:stream";
import { Refusal } from "@ancalagon/contracts";
import { DISK, type PurePath } from "@ancalagon/fs";
import { CsvError, parse, type Options } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import * as v from "valibot";

export interface Row {
  /** The row starts on this line of the file. */
  readonly line: number;
  readonly cells: readonly string[];
}

/** The first that fits wins. A comma comes last, because it is also the commonest inside a cell. */
const SEPARATORS = ["\t", ";", "|", ","];

const SAMPLE_BYTES = 2 ** 18;

/** Excel reads the separator from such a first line. */
const STATED = /^"?sep=(.)"?[\r\n]/i;

const OPTIONS: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

const Cells = v.array(v.string());

/** Returns the share of a sample's rows that have the commonest number of cells, or 0 if that number is one. */
function measureFit(sample: string, delimiter: string): number {
  const rows = parseAll(sample, { ...OPTIONS, delimiter, skip_records_with_error: true, to: 200 });
  const filled = rows.filter((cells) => cells.join("").trim() !== "");
  const widths = [...Map.groupBy(filled, ({ length }) => length)];
  const [width = 1, same = []] = widths.toSorted((a, b) => b[1].length - a[1].length || b[0] - a[0])[0] ?? [];
  return width > 1 ? same.length / filled.length : 0;
}

export function findSeparator(path: PurePath): string {
  const start = DISK.readBytes(path, { offset: 0, length: SAMPLE_BYTES });
  const sample = start.length < SAMPLE_BYTES ? start.toString() : start.toString().replace(/[\r\n][^\r\n]*$/, "");
  const fits = SEPARATORS.map((separator) => measureFit(sample, separator));
  const best = Math.max(...fits);
  return STATED.exec(sample)?.[1] ?? (best > 0 ? SEPARATORS[fits.indexOf(best)] : undefined) ?? ",";
}

const countLineEnds = (cell: string) => cell.match(/\r\n?|\n/g)?.length ?? 0;

/** Yields the rows of a UTF-8 file that have anything in them, with their cells trimmed. */
export async function* readRows(path: PurePath, delimiter: string): AsyncIterable<Row> {
  // A failure reaches the loop below.
  const records = pipeline(DISK.stream(path), parse({ ...OPTIONS, delimiter }), () => undefined);
  let line = 1;
  try {
    for await (const record of records) {
      const cells = v.parse(Cells, record);
      const isStated = line === 1 && STATED.test(`${cells.join(delimiter)}\n`);
      const row = { line, cells: cells.map((cell) => cell.trim().normalize()) };
      // The parser keeps an opening quote that is not closed at its cell's end, and has then taken in other rows.
      if (cells.some((cell) => cell.startsWith('"') && countLineEnds(cell) > 0))
        throw new Refusal(`It is not valid CSV: a quote that opens in line ${line} is not closed.`);
      line += cells.reduce((sum, cell) => sum + countLineEnds(cell), 1);
      if (!isStated && row.cells.some((cell) => cell !== "")) yield row;
    }
  } catch (error) {
    if (error instanceof CsvError) throw new Refusal(`It is not valid CSV: ${error.message}.`, { cause: error });
    throw error;
  }
}

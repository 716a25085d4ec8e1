import { formatNumber } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import { writeCsv, writeCsvRows, writeWorkbook, type Sheet } from "@ancalagon/pages";
import { CHUNK_LENGTH } from "../map-file.ts";
import type { MapIndex } from "../map-index.ts";
import { OUTPUTS } from "../output-folder.ts";
import { readCell, type Listing } from "../overview/listing.ts";
import type { Overview } from "../overview/overview.ts";
import { writeMarkdown } from "./markdown.ts";
import { listTables, type Table } from "./tables.ts";

/** A sheet has no more rows than this. A workbook takes some kilobytes of memory for each, and CSV next to none. */
const MOST_ROWS = 25_000;

function formatCsv({ name, titles, length, slice }: Table): Buffer {
  const chunks = [Buffer.from(writeCsv({ name, titles, rows: [] }))];
  for (let start = 0; start < length; start += CHUNK_LENGTH)
    chunks.push(Buffer.from(writeCsvRows(slice(start, start + CHUNK_LENGTH))));
  return Buffer.concat(chunks);
}

function toTable({ key, columns, rows }: Listing): Table {
  const slice = (start: number, end: number) =>
    rows.slice(start, end).map((row) => row.map((cell) => (typeof cell === "number" ? cell : readCell(cell))));
  return { name: key, titles: columns, length: rows.length, slice };
}

/** The first sheet says what the map and the other sheets leave out. */
function listSheets({ title, partial, extent, system }: Overview, tables: readonly Table[]): Sheet[] {
  const cuts = tables
    .filter(({ length }) => length > MOST_ROWS)
    .map(
      ({ name, length }) =>
        `The sheet ${name} has the first ${formatNumber(MOST_ROWS)} of ${formatNumber(length)} rows. The CSV files and map.json have all.`,
    );
  const about = [
    ...(partial === undefined ? [] : [`PARTIAL: ${partial}`]),
    ...cuts,
    ...extent,
    ...(system === undefined ? [] : [`A model says: ${system}`]),
  ];
  return [
    { name: "about", titles: [`Map of ${title}`], rows: about.map((text) => [text]) },
    ...tables.map(({ name, titles, slice }) => ({ name, titles, rows: slice(0, MOST_ROWS) })),
  ];
}

/** Writes the CSV files, the workbook and the Markdown overview. */
export async function writeExports(
  fs: FileSystem,
  output: PurePath,
  index: MapIndex,
  overview: Overview,
): Promise<void> {
  const { files, symbols, references, rules } = listTables(index);
  fs.write(output.join(OUTPUTS.overview), writeMarkdown(overview));
  fs.write(output.join(OUTPUTS.symbols), formatCsv(symbols));
  fs.write(output.join(OUTPUTS.references), formatCsv(references));
  const rulesFile = output.join(OUTPUTS.rules);
  if (rules.length > 0) fs.write(rulesFile, formatCsv(rules));
  else if (fs.stat(rulesFile).kind === "file") fs.remove(rulesFile);
  const listings = overview.sections.filter(({ key }) => key !== "inventory").flatMap((section) => section.listings);
  const tables = [files, symbols, references, ...(rules.length > 0 ? [rules] : []), ...listings.map(toTable)];
  fs.write(output.join(OUTPUTS.workbook), await writeWorkbook(listSheets(overview, tables)));
}

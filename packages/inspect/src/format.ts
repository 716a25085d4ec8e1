import { head, visible } from "@ancalagon/contracts";
import { listModels, type Run } from "@ancalagon/runtime";

/** Returns a model's or a file's text on one line, with every character visible. It ends in "…" if it had to be cut. */
export function formatLine(text: string, length = Infinity): string {
  const line = visible(head(text, length + 1))
    .replaceAll("\n", "\\n")
    .replaceAll("\t", "\\t");
  return line.length > length || text.length > length ? `${head(line, length - 1)}…` : line;
}

const MONEY = new Intl.NumberFormat("en-US", { minimumFractionDigits: 4, maximumFractionDigits: 4 });

/** Writes an amount in the currency of the user's prices, or a dash if there were none. */
export const formatMoney = (amount: number | null): string => (amount === null ? "–" : MONEY.format(amount));

/** Writes a time as "0.4 s", "2 min 5 s" or "3 h 20 min". */
export function formatDuration(seconds: number): string {
  if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
  const rounded = Math.round(seconds);
  const minutes = Math.floor(rounded / 60);
  return minutes < 60 ? `${minutes} min ${rounded % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const formatMinute = (ts: string): string => `${ts.slice(0, 16).replace("T", " ")} UTC`;

/** Returns a sentence for each of a run's models whose replies were played from a recording. */
export function describeRecordings({ stored }: Run): string[] {
  const recorded = listModels(stored.config).filter(({ recording }) => recording !== undefined);
  return recorded.map(({ name }) => `This run used recorded replies (${name}), not a live model.`);
}

/** One column of a table, in a terminal or in the report. */
export interface Column<Row> {
  readonly title: string;
  readonly isFigure?: boolean;
  readonly cell: (row: Row) => string;
}

/** Returns a line of titles and a line for each row, with figures aligned to the right. */
export function formatTable<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string[] {
  const padded = columns.map(({ title, isFigure, cell }) => {
    const cells = [title, ...rows.map(cell)];
    const width = cells.reduce((widest, text) => Math.max(widest, text.length), 0);
    return cells.map((text) => (isFigure ? text.padStart(width) : text.padEnd(width)));
  });
  const joinCells = (line: number) => padded.map((cells) => cells[line]).join("  ");
  return Array.from({ length: rows.length + 1 }, (_, line) => joinCells(line).trimEnd());
}

import { ANSWERED, isAmong, LIVE, RETRYABLE, type Status } from "@ancalagon/contracts";
import { renderTable, type Html, type Tone } from "@ancalagon/pages";
import type { Column } from "../format.ts";

export function chooseTone(status: Status | "partial"): Tone {
  if (status === "partial") return "warn";
  if (isAmong(ANSWERED, status)) return "good";
  if (isAmong([...RETRYABLE, "cancelled"], status)) return "bad";
  if (isAmong(LIVE, status)) return "live";
  return status === "idling" ? "calm" : "warn";
}

/** A table of the harness's own gets a count and a filter when it has more rows than this. */
const FEW = 20;

/** Renders a table of plain text. */
export function renderGrid<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): Html {
  // Figures share one width, so that tables of the same columns line up.
  const toCell = (text: string, isFigure = false) =>
    isFigure ? { content: text, width: Math.max(text.length, 9) } : text;
  const texts = rows.map((row) => ({ cells: columns.map(({ cell, isFigure }) => toCell(cell(row), isFigure)) }));
  return renderTable({ columns, rows: texts, noun: rows.length > FEW ? "row" : undefined });
}

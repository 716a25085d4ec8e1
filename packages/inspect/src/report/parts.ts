import { ANSWERED, isAmong, LIVE, RETRYABLE, type Status } from "@ancalagon/contracts";
import { oneLine } from "../one-line.ts";
import type { Column } from "../table.ts";
import { html, type Content, type Html } from "./html.ts";

/** The class that colours something. */
export type Tone = "good" | "bad" | "warn" | "live" | "calm";

export function toneOf(status: Status | "partial"): Tone {
  if (status === "partial") return "warn";
  if (isAmong(ANSWERED, status)) return "good";
  if (isAmong([...RETRYABLE, "cancelled"], status)) return "bad";
  if (isAmong(LIVE, status)) return "live";
  return status === "idling" ? "calm" : "warn";
}

export const badge = (tone: Tone, text: string): Html => html`<span class="badge ${tone}">${text}</span>`;

export const notice = (tone: Tone, content: Content): Html => html`<div class="notice ${tone}">${content}</div>`;

/** Text as it is. A browser drops a newline that comes first, so it is given one to drop. */
export const verbatim = (text: string): Html => html`<pre>${"\n"}${text}</pre>`;

/** A model's or a person's words, with their line breaks. */
export const prose = (text: string): Html => html`<span class="prose">${text}</span>`;

export const fold = (title: string, content: Content): Html =>
  html`<details class="call">
    <summary><b>${title}</b></summary>
    ${content}
  </details>`;

export function grid<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): Html {
  const side = ({ isFigure }: Column<Row>) => (isFigure ? "figure" : "words");
  const titles = columns.map((column) => html`<th scope="col" class="${side(column)}">${column.title}</th>`);
  const cells = (row: Row) =>
    columns.map((column) => html`<td class="${side(column)}">${oneLine(column.cell(row))}</td>`);
  return html`<div class="card scroll">
    <table>
      <thead>
        <tr>
          ${titles}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${cells(row)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

import { ANSWERED, isAmong, LIVE, RETRYABLE, type Status } from "@ancalagon/contracts";
import { formatLine, type Column } from "../format.ts";
import { html, type Content, type Html } from "./html.ts";

/** The CSS class that colours a badge, a notice or a bar. */
export type Tone = "good" | "bad" | "warn" | "live" | "calm";

export function chooseTone(status: Status | "partial"): Tone {
  if (status === "partial") return "warn";
  if (isAmong(ANSWERED, status)) return "good";
  if (isAmong([...RETRYABLE, "cancelled"], status)) return "bad";
  if (isAmong(LIVE, status)) return "live";
  return status === "idling" ? "calm" : "warn";
}

export const badge = (tone: Tone, text: string): Html => html`<span class="badge ${tone}">${text}</span>`;

export const notice = (tone: Tone, content: Content): Html => html`<div class="notice ${tone}">${content}</div>`;

/** Shows text as it is. A browser drops a newline that comes first, so this gives it one to drop. */
export const verbatim = (text: string): Html => html`<pre>${"\n"}${text}</pre>`;

/** Shows a model's or a person's words, with their line breaks. */
export const prose = (text: string): Html => html`<span class="prose">${text}</span>`;

export const fold = (title: string, content: Content): Html =>
  html`<details class="call">
    <summary><b>${title}</b></summary>
    ${content}
  </details>`;

export function grid<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): Html {
  const align = ({ isFigure }: Column<Row>) => (isFigure ? "figure" : "words");
  const titles = columns.map((column) => html`<th scope="col" class="${align(column)}">${column.title}</th>`);
  const renderRow = (row: Row) =>
    html`<tr>
      ${columns.map((column) => html`<td class="${align(column)}">${formatLine(column.cell(row))}</td>`)}
    </tr>`;
  return html`<div class="card scroll">
    <table>
      <thead>
        <tr>
          ${titles}
        </tr>
      </thead>
      <tbody>
        ${rows.map(renderRow)}
      </tbody>
    </table>
  </div>`;
}

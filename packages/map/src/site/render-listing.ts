import { formatNumber } from "@ancalagon/contracts";
import { html, renderTable, type Content, type DrawDiagram, type Html, type TableCell } from "@ancalagon/pages";
import { readCell, type Cell, type Listing } from "../overview/listing.ts";
import type { Diagram } from "../overview/parts.ts";
import { linkToPage, type Shard } from "./records.ts";

export type StoredPage = Shard["pages"][number];

/** A page of a listing has so many rows. */
const PAGE_LENGTH = 500;

function renderCell(cell: Cell): TableCell {
  if (typeof cell !== "object") return typeof cell === "number" ? formatNumber(cell) : cell;
  const text = readCell(cell);
  if ("said" in cell) return text && { content: html`<span class="said">${text}</span>`, text };
  const links = cell.map(({ text: own, href }, at) => [
    at > 0 && ", ",
    href === undefined ? own : html`<a href="${href}">${own}</a>`,
  ]);
  return { content: links, text };
}

export function renderRows({ columns }: Listing, rows: Listing["rows"], noun?: string): Html {
  return renderTable({
    columns: columns.map((title, at) => ({ title, isFigure: typeof rows[0]?.[at] === "number" })),
    rows: rows.map((row) => ({ cells: row.map(renderCell) })),
    noun,
  });
}

/** Shows a model's words, set apart from ours. */
export const renderSaid = (text: string | undefined): Content =>
  text !== undefined &&
  html`<div class="account">
    <span class="badge">A model says</span>
    <p class="prose">${text}</p>
  </div>`;

export function renderDiagram(draw: DrawDiagram, { edges, links, note }: Diagram, id: string): Content {
  return edges.length > 0 && [html`<p class="tally">${note}</p>`, draw(edges, id, (name) => links.get(name))];
}

/** Returns the pages of a listing. The first has its key, and starts with `heading`. */
export function paginate(listing: Listing, heading: Content): StoredPage[] {
  const { key, title, rows, note } = listing;
  const starts = Array.from({ length: Math.ceil(rows.length / PAGE_LENGTH) || 1 }, (_, at) => at * PAGE_LENGTH);
  const nameKey = (start: number) => (start === 0 ? key : `${start / PAGE_LENGTH + 1}/${key}`);
  const nameRange = (start: number) =>
    `${formatNumber(start + 1)}–${formatNumber(Math.min(start + PAGE_LENGTH, rows.length))}`;
  return starts.map((start) => {
    const links = starts.map((other) =>
      other === start
        ? html`<b>${nameRange(other)}</b>`
        : html`<a href="${linkToPage(nameKey(other))}">${nameRange(other)}</a>`,
    );
    const content = html`${start === 0 ? heading : html`<h1>${title}</h1>`}
    ${note !== undefined && html`<p class="tally">${note}</p>`}
    ${starts.length > 1 && html`<nav class="facts" aria-label="Pages">${links}</nav>`}
    ${rows.length > 0 && renderRows(listing, rows.slice(start, start + PAGE_LENGTH), "row")}`;
    return { key: nameKey(start), title, markup: content.markup };
  });
}

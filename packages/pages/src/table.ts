import { formatCount, head } from "@ancalagon/contracts";
import { html, type Content, type Html } from "./html.ts";
import { planColumns, type CellSize } from "./column-widths.ts";

export interface TableColumn {
  readonly title: string;
  /** A column of figures is aligned to the right. */
  readonly isFigure?: boolean;
}

/** A cell is plain text, or markup with what decides its width. */
export type TableCell = string | ({ readonly content: Content } & CellSize);

export interface Table {
  readonly columns: readonly TableColumn[];
  /** A row with an `id` is numbered, and its number links to it. Give one to every row or to none. */
  readonly rows: readonly { readonly id?: string; readonly cells: readonly TableCell[] }[];
  /** With a noun for its rows, the table has a count and a filter. */
  readonly noun?: string;
}

const LONGEST_LABEL = 24;

/** A table with more rows than `LONG` scrolls in a box. With more than `HUGE`, only the rows in view are laid out. */
const LONG = 25;
const HUGE = 1000;

function renderTools({ rows }: Table, noun: string): Html {
  const filter = html`<input type="search" placeholder="Filter" aria-label="Filter the ${noun}s" />`;
  const count = html`<span class="count" aria-live="polite">${formatCount(rows.length, noun)}</span>`;
  return html`<div class="tools">${count}${rows.length > 1 && filter}</div>`;
}

/** Renders a table that sorts by any column. A fold in a cell takes the whole row when it is opened. */
export function renderTable(table: Table): Html {
  const { columns, rows, noun } = table;
  const isNumbered = rows[0]?.id !== undefined;
  const toSize = (cell: TableCell = "") => (typeof cell === "string" ? { text: cell } : cell);
  const measured = columns.map((column, at) => ({ ...column, cells: rows.map(({ cells }) => toSize(cells[at])) }));
  const plan = planColumns(measured, isNumbered ? String(rows.length).length : undefined);
  const style = `--tracks:${plan.tracks};--least:${plan.least}`;
  const kinds = { table: true, wide: plan.isWide, long: rows.length > LONG, huge: rows.length > HUGE };
  const classes = Object.entries(kinds).flatMap(([name, applies]) => (applies ? name : []));
  let reached = 0;
  const styled = columns.map(({ title, isFigure }, at) => {
    const kind = isFigure ? "figure" : plan.below.has(at) && "below";
    // The titles of those columns share a line, each after the one before.
    const indent = kind === "below" ? reached : undefined;
    if (kind === "below") reached += title.length + 6;
    return { title, kind, indent, label: head(title, LONGEST_LABEL) };
  });

  const renderTitle = ({ title, kind, indent }: { title: string; kind: string | false; indent?: number }) =>
    html`<th scope="col" class="${kind}" style="${indent !== undefined && `--indent:${indent}ch`}">
      <button type="button">${title}</button>
    </th>`;
  const renderCell = ({ label, kind }: (typeof styled)[number], cell: TableCell = "") => {
    const content = typeof cell === "string" ? cell : cell.content;
    return kind
      ? html`<td data-title="${label}" class="${kind}">${content}</td>`
      : html`<td data-title="${label}">${content}</td>`;
  };
  const body = rows.map(({ id, cells }, index) => {
    const own = styled.map((column, at) => renderCell(column, cells[at]));
    if (id === undefined)
      return html`<tr>
        ${own}
      </tr>`;
    return html`<tr id="${id}">
      <th scope="row"><a href="#${id}">${index + 1}</a></th>
      ${own}
    </tr>`;
  });
  const titles = [...(isNumbered ? [{ title: "#", kind: "figure" }] : []), ...styled].map(renderTitle);
  const grid = html`<table style="${style}">
    <thead>
      <tr>
        ${titles}
      </tr>
    </thead>
    <tbody>
      ${body}
    </tbody>
  </table>`;
  return html`<div class="${classes.join(" ")}">
    ${noun !== undefined && renderTools(table, noun)}
    <div class="rows">${grid}</div>
  </div>`;
}

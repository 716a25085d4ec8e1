import { formatCount, head } from "@ancalagon/contracts";
import { html, type Content, type Html } from "./html.ts";

export interface TableColumn {
  readonly title: string;
  /** A column of figures is aligned to the right, and sorts by value. */
  readonly isFigure?: boolean;
}

/** A cell is plain text, or markup with what decides its width: the text that it shows, or a number of characters. */
export type TableCell =
  | string
  | { readonly content: Content; readonly text: string; readonly isCode?: boolean }
  | { readonly content: Content; readonly width: number };

export interface Table {
  readonly columns: readonly TableColumn[];
  /** A row with an `id` is numbered, and its number links to it. Give one to every row or to none. */
  readonly rows: readonly { readonly id?: string; readonly cells: readonly TableCell[] }[];
  /** With a noun for its rows, the table has a count and a filter. */
  readonly noun?: string;
}

/** Widths are in characters. A word of up to `WORD` is not broken, and phrases share the room that is left. */
const [WORD, NARROWEST_PHRASE, WIDEST, PADDING] = [22, 18, 90, 3];

/** A table that is wider than this becomes a stack of cards on a phone. */
const PHONE_WIDTH = 44;

/** A table with more rows than `LONG` scrolls in a box. With more than `HUGE`, only the rows in view are laid out. */
const [LONG, HUGE] = [25, 1000];

/** Capitals, and most characters outside the Latin scripts, are wider than a digit. */
function estimateWidth(text: string, isCode = false): number {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return Math.ceil(text.length * 0.92 + (isCode ? 0 : count(/[A-Z]/g) * 0.22) + count(/[\u1100-\uFFFF]/g) * 0.7);
}

/** Returns the width that a cell would fill on one line, and the least at which it still reads well. */
function measureCell(cell: TableCell = ""): { whole: number; least: number } {
  if (typeof cell === "string") return measureCell({ content: cell, text: cell });
  if ("width" in cell) return { whole: cell.width, least: cell.width };
  const text = cell.text.slice(0, WIDEST);
  const whole = estimateWidth(text, cell.isCode);
  const isWord = !text.includes(" ");
  return {
    whole: isWord ? Math.min(whole, 2 * WORD) : whole,
    least: Math.min(whole, isWord ? WORD : NARROWEST_PHRASE),
  };
}

/** Rows are laid out one by one, so that thousands open quickly. So widths cannot be left to the browser. */
function measureColumn({ rows }: Table, { title }: TableColumn, index: number): { least: number; share: number } {
  const cells = rows.map((row) => measureCell(row.cells[index]));
  const least = cells.reduce((most, cell) => Math.max(most, cell.least), Math.min(estimateWidth(title) + 1, WORD));
  const usual = cells.map(({ whole }) => whole).toSorted((a, b) => a - b)[Math.floor(cells.length * 0.9)] ?? 0;
  return { least: least + PADDING, share: Math.max(least, usual) + PADDING };
}

function renderTools({ rows }: Table, noun: string): Html {
  const filter = html`<input type="search" placeholder="Filter" aria-label="Filter the ${noun}s" />`;
  const count = html`<span class="count" aria-live="polite">${formatCount(rows.length, noun)}</span>`;
  return html`<div class="tools">${count}${rows.length > 1 && filter}</div>`;
}

/** Renders a table that sorts by any column. A fold in a cell takes the whole row when it is opened. */
export function renderTable(table: Table): Html {
  const { columns, rows, noun } = table;
  const isNumbered = rows[0]?.id !== undefined;
  const widths = columns.map((column, index) => measureColumn(table, column, index));
  const numberWidth = isNumbered ? String(rows.length).length + PADDING + 1 : 0;
  const tracks = widths.map(({ least, share }) => `minmax(${least}ch,${share}fr)`);
  const least = widths.reduce((sum, width) => sum + width.least, numberWidth);
  const style = `--tracks:${[...(isNumbered ? [`${numberWidth}ch`] : []), ...tracks].join(" ")};--least:${least}ch`;
  const kinds = { table: true, wide: least > PHONE_WIDTH, long: rows.length > LONG, huge: rows.length > HUGE };
  const classes = Object.entries(kinds).flatMap(([name, applies]) => (applies ? name : []));

  const renderTitle = ({ title, isFigure }: TableColumn) =>
    html`<th scope="col" class="${isFigure && "figure"}"><button type="button">${title}</button></th>`;
  const renderCell = ({ title, isFigure }: TableColumn, cell: TableCell = "") => {
    const content = typeof cell === "string" ? cell : cell.content;
    return isFigure
      ? html`<td data-title="${head(title, WORD)}" class="figure">${content}</td>`
      : html`<td data-title="${head(title, WORD)}">${content}</td>`;
  };
  const body = rows.map(({ id, cells }, index) => {
    const own = columns.map((column, at) => renderCell(column, cells[at]));
    if (id === undefined)
      return html`<tr>
        ${own}
      </tr>`;
    return html`<tr id="${id}">
      <th scope="row"><a href="#${id}">${index + 1}</a></th>
      ${own}
    </tr>`;
  });
  const titles = [...(isNumbered ? [{ title: "#", isFigure: true }] : []), ...columns].map(renderTitle);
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

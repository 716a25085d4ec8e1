import { formatCount } from "@ancalagon/contracts";
import {
  fold,
  guessLanguage,
  html,
  linkTo,
  renderCode,
  renderInlineCode,
  renderMarkdown,
  renderTable,
  type Content,
  type DrawDiagram,
  type Heading,
  type TableCell,
} from "@ancalagon/pages";
import { formatShape, isBlank, isCodeKey, listColumns } from "../answer/columns.ts";
import { findEdges } from "../answer/edges.ts";
import type { Fields, Row, Shape } from "../answer/shape.ts";
import { formatLine } from "../format.ts";
import { renderCited } from "./citation.ts";

/** Text or a list that is longer than this gets a heading of its own, and the page's whole width. */
const LONG_TEXT = 600;
const LONG_LIST = 8;

/** A cell needs this many characters for a fold that is closed. */
const CLOSED_WIDTHS = { citations: 34, table: 16 };

/** What the drawing of one answer keeps as it goes. */
interface Drawing {
  readonly drawDiagram: DrawDiagram;
  readonly headings: Heading[];
  citations: number;
}

/** Where a shape lies. `depth` counts the headings above it, and is absent inside a cell, which has none. */
interface Place {
  readonly key: string;
  readonly depth?: number;
  /** These are the fields beside it, which may name the language of its code. */
  readonly beside?: Fields;
}

const NONE = html`<span class="none">none</span>`;

function findLanguage({ key, beside }: Place): string | undefined {
  if (/(path|file)$/i.test(key)) return undefined;
  if (/sql$/i.test(key)) return "sql";
  const read = (name: string) => formatShape(beside?.get(name));
  const evidence = beside?.get("evidence");
  const cited = evidence?.kind === "citations" ? evidence.citations[0] : undefined;
  return read("language") || guessLanguage(read("path") || read("file") || (cited?.path ?? ""));
}

function renderText(drawing: Drawing, text: string, id: string, place: Place): Content {
  if (isCodeKey(place.key)) {
    // One word, such as a return code, has no syntax to colour.
    const language = /\s/.test(text) ? findLanguage(place) : undefined;
    return text.includes("\n") ? renderCode(text, { language }) : renderInlineCode(text, language);
  }
  const { content, headings } = renderMarkdown(text, id);
  const { depth } = place;
  if (depth !== undefined) {
    const top = headings.reduce((least, heading) => Math.min(least, heading.depth), Infinity);
    for (const heading of headings) drawing.headings.push({ ...heading, depth: depth + heading.depth - top });
  }
  return depth === undefined && content === text ? text : html`<div class="text">${content}</div>`;
}

function renderCell(drawing: Drawing, cell: Shape | undefined, place: Place): TableCell {
  if (!cell || isBlank(cell)) return "";
  const content = renderShape(drawing, cell, place);
  return cell.kind === "citations" || cell.kind === "table"
    ? { content, width: CLOSED_WIDTHS[cell.kind] }
    : { content, text: formatShape(cell), isCode: isCodeKey(place.key) };
}

function renderRows(drawing: Drawing, rows: readonly Row[], id: string): Content {
  const columns = listColumns(rows);
  const { edges, omission } = findEdges(columns);
  const diagram = [
    edges.length > 0 && drawing.drawDiagram(edges, `${id}.diagram`),
    omission && html`<p class="tally">${omission}</p>`,
  ];
  const table = renderTable({
    noun: "record",
    columns: columns.map(({ key, isFigure }) => ({ title: formatLine(key, 200), isFigure })),
    rows: rows.map((row, index) => ({
      id: row.id,
      cells: columns.map(({ key, cells }) => renderCell(drawing, cells[index], { key, beside: row.fields })),
    })),
  });
  return [diagram, table];
}

/** Returns whether a field gets a heading, where others stand beside their keys. */
function isLarge(shape: Shape): boolean {
  if (shape.kind === "record") return shape.fields.values().some(isLarge);
  if (shape.kind === "list") return shape.items.length > LONG_LIST || shape.items.some(isLarge);
  if (shape.kind === "value") return String(shape.value).length > LONG_TEXT;
  return shape.kind === "table" || shape.citations.length > 1;
}

function countItems(shape: Shape): string | undefined {
  if (shape.kind === "table") return formatCount(shape.rows.length, "record");
  if (shape.kind === "list") return formatCount(shape.items.length, "item");
  return shape.kind === "citations" ? formatCount(shape.citations.length, "citation") : undefined;
}

function renderFields(drawing: Drawing, beside: Fields, depth: number | undefined): Content {
  const parts: Content[] = [];
  let small: Content[] = [];
  function closeList(): void {
    if (small.length > 0) parts.push(html`<dl>${small}</dl>`);
    small = [];
  }
  for (const [key, shape] of beside) {
    const title = formatLine(key, 200);
    // The words of a plain answer need no title.
    if (depth === 0 && key === "text" && shape.kind === "value") {
      closeList();
      parts.push(renderShape(drawing, shape, { key, depth }));
      continue;
    }
    if (depth === undefined || !isLarge(shape)) {
      small.push(
        html`<dt>${title}</dt>
          <dd>${renderShape(drawing, shape, { key, depth, beside })}</dd>`,
      );
      continue;
    }
    closeList();
    const id = `${shape.id}.part`;
    drawing.headings.push({ id, title, depth, note: countItems(shape) });
    const content = renderShape(drawing, shape, { key, depth: depth + 1, beside });
    parts.push(
      html`<div class="part" id="${id}">
        <h3>${title}${linkTo(id, "part")}</h3>
        ${content}
      </div>`,
    );
  }
  closeList();
  return parts;
}

function renderItems(drawing: Drawing, items: readonly Shape[], place: Place): Content {
  const isShort = items.every((item) => item.kind === "value" && /^[^\n,]{0,40}$/.test(String(item.value)));
  const rendered = items.map((item) => renderShape(drawing, item, place));
  if (place.depth === undefined && isShort) return rendered.map((item, index) => [index > 0 && ", ", item]);
  const kind = isShort && items.length > LONG_LIST ? "items many" : "items";
  return html`<ul class="${kind}">
    ${rendered.map((item) => html`<li>${item}</li>`)}
  </ul>`;
}

function renderShape(drawing: Drawing, shape: Shape, place: Place): Content {
  if (isBlank(shape)) return NONE;
  switch (shape.kind) {
    case "value":
      return typeof shape.value === "string" ? renderText(drawing, shape.value, shape.id, place) : String(shape.value);
    case "citations":
      return shape.citations.map((cited) => renderCited(cited, drawing.citations++));
    case "list":
      return renderItems(drawing, shape.items, place);
    case "record":
      return renderFields(drawing, shape.fields, place.depth);
    case "table": {
      const table = renderRows(drawing, shape.rows, shape.id);
      return place.depth === undefined
        ? fold([html`<span class="key">${formatLine(place.key, 200)}: </span>`, formatShape(shape)], table)
        : table;
    }
  }
}

/** Draws an answer by its shape, and lists the headings that it got. */
export function drawShape(shape: Shape, drawDiagram: DrawDiagram): { content: Content; headings: readonly Heading[] } {
  const drawing: Drawing = { drawDiagram, headings: [], citations: 0 };
  return { content: renderShape(drawing, shape, { key: "", depth: 0 }), headings: drawing.headings };
}

import { formatCount, head, inline, visible, visibleJson } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { formatLine } from "../format.ts";
import { formatPlace, formatStatus, type Cited } from "./citation.ts";
import { formatShape, isBlank, listColumns, type AnswerColumn } from "./columns.ts";
import { findAnswer } from "./find-answer.ts";
import { describeTally, presentAnswer } from "./present.ts";
import { listCitations, type Row, type Shape } from "./shape.ts";

// A model's words always have one of our signs before them on their line, so that they cannot pass for ours.

/** A terminal shows only so much of a list, a cell and a quote. The report has the rest. */
const MOST_ITEMS = 20;
const MOST_CITATIONS = 100;
const LONGEST_CELL = 600;
const MOST_QUOTED_LINES = 10;

/** No further row of a table starts after this many lines. */
const MOST_TABLE_LINES = 80;

/** A table is drawn if each column can have this many characters, or all that it needs. */
const NARROWEST = 18;

const NARROWEST_SCREEN = 40;
const WIDEST_SCREEN = 120;

const BAR = " │ ";

/** Breaks text into lines of at most `width` columns. A line that fits keeps its indentation. */
function wrap(text: string, width: number): string[] {
  const lines = visible(text.replaceAll("\r\n", "\n").replaceAll("\t", "    ")).split("\n");
  return lines.flatMap((line) =>
    stringWidth(line) <= width ? line : wrapAnsi(line, width, { hard: true }).split("\n"),
  );
}

const putBehind = (gutter: string, text: string, width: number) =>
  wrap(text, width - gutter.length).map((line) => (gutter + line).trimEnd());

/** A key may be a model's too, so it is put in quotes unless it is a plain word. */
const formatKey = (key: string) => (/^[\p{L}\p{N}_.-]{1,200}$/u.test(key) ? key : visibleJson(head(key, 200)));

const cut = (text: string) => (text.length > LONGEST_CELL ? `${head(text, LONGEST_CELL)}…` : text);

const countRest = ({ length }: readonly unknown[], noun: string, shown = MOST_ITEMS) =>
  length > shown ? [`…and ${formatCount(length - shown, `more ${noun}`)}`] : [];

function describeCitations(citations: readonly Cited[], indent: string, width: number, most: number): string[] {
  const described = citations.slice(0, most).flatMap((cited) => {
    const quoted = putBehind(`${indent}  | `, cut(cited.quote), width);
    const rest = countRest(quoted, "line", MOST_QUOTED_LINES).map((line) => `${indent}  ${line}`);
    const place = formatPlace({ ...cited, path: /\s/.test(cited.path) ? visibleJson(cited.path) : inline(cited.path) });
    return [`${indent}${place} (${formatStatus(cited)})`, ...quoted.slice(0, MOST_QUOTED_LINES), ...rest];
  });
  return [...described, ...countRest(citations, "citation", most).map((line) => indent + line)];
}

/** Gives each column the width that it needs, and shares what is left among the widest. Undefined if that is too little. */
function shareWidth(needed: readonly number[], room: number): number[] | undefined {
  const sumUpTo = (most: number) => needed.reduce((sum, width) => sum + Math.min(width, most), 0);
  let most = room;
  while (most >= NARROWEST && sumUpTo(most) > room) most--;
  return most < NARROWEST ? undefined : needed.map((width) => Math.min(width, most));
}

/** Returns the heading of a table and the lines of each row. A table too wide for the screen has a line for each field. */
function layOutRows(
  columns: readonly AnswerColumn[],
  count: number,
  room: number,
): { top: string[]; rows: string[][] } {
  const titles = columns.map(({ key }) => formatLine(key, NARROWEST * 2));
  const texts = Array.from({ length: count }, (_, row) =>
    columns.map(({ cells }) => (cells[row]?.kind === "citations" ? "" : cut(formatShape(cells[row])))),
  );
  const measure = (text = "") => Math.max(1, ...wrap(text, Infinity).map((line) => stringWidth(line)));
  const needed = titles.map((title, at) => Math.max(measure(title), ...texts.map((cells) => measure(cells[at]))));
  const widths = shareWidth(needed, room - BAR.length * (columns.length - 1));
  if (!widths) {
    const label = Math.min(NARROWEST, Math.max(...titles.slice(0, MOST_ITEMS).map(measure)));
    const listFields = (cells: readonly string[]) => [
      ...cells
        .slice(0, MOST_ITEMS)
        .flatMap((text, at) =>
          text === "" ? [] : joinCells([titles[at] ?? "", text], [label, room - label - 2], "  "),
        ),
      ...countRest(cells, "field"),
    ];
    return { top: [], rows: texts.map(listFields) };
  }
  const figures = columns.map(({ isFigure }) => isFigure);
  return {
    top: joinCells(titles, widths, BAR, figures),
    rows: texts.map((cells) => joinCells(cells, widths, BAR, figures)),
  };
}

function joinCells(
  cells: readonly string[],
  widths: readonly number[],
  between: string,
  figures: readonly boolean[] = [],
): string[] {
  const wrapped = cells.map((text, at) => wrap(text, widths[at] ?? 1));
  const pad = (text = "", at: number) => {
    const blanks = " ".repeat(Math.max(0, (widths[at] ?? 0) - stringWidth(text)));
    return figures[at] ? blanks + text : text + blanks;
  };
  const height = Math.max(1, ...wrapped.map(({ length }) => length));
  return Array.from({ length: height }, (_, line) => wrapped.map((own, at) => pad(own[line], at)).join(between));
}

function describeTable(all: readonly Row[], width: number): string[] {
  const shown = all.slice(0, MOST_ITEMS);
  const digits = String(shown.length).length;
  const columns = listColumns(shown).filter(({ cells }) =>
    cells.some((cell) => cell?.kind !== "citations" && !isBlank(cell)),
  );
  const { top, rows } = layOutRows(columns, shown.length, width - digits - BAR.length);
  const number = (label: string, lines: readonly string[]) =>
    lines.map((line, index) => ((index === 0 ? label : "").padStart(digits) + BAR + line).trimEnd());
  const blocks = shown.map(({ fields }, index) => {
    const citations = [...fields.values()].flatMap(listCitations);
    return [
      ...number(String(index + 1), rows[index] ?? []),
      ...describeCitations(citations, " ".repeat(digits + 1), width, MOST_ITEMS),
    ];
  });
  const gap = blocks.some(({ length }) => length > 1) ? [""] : [];
  const fitting = blocks.filter((_, index) => blocks.slice(0, index).flat().length < MOST_TABLE_LINES);
  const body = fitting.flatMap((lines, index) => (index === 0 ? lines : [...gap, ...lines]));
  return [...number("#", top), ...body, ...countRest(all, "record", fitting.length)];
}

/** Returns paragraphs. `name` is the key that the shape lies under, or "" for the answer itself. */
function describeShape(shape: Shape, name: string, width: number): string[] {
  const title = (note = "") => (name === "" ? [] : [`${formatKey(name)}${note}:`]);
  const paragraph = (...lines: string[][]) => [lines.flat().join("\n")];
  if (isBlank(shape)) return [[...title(), "(none)"].join(" ")];
  switch (shape.kind) {
    case "value": {
      const line = [...title(), visibleJson(shape.value)].join(" ");
      const isShort = name !== "" && line.length <= width && !line.includes("\\");
      return isShort ? [line] : paragraph(title(), putBehind("> ", String(shape.value), width));
    }
    case "citations":
      return paragraph(title(), describeCitations(shape.citations, "", width, MOST_CITATIONS));
    case "table":
      return paragraph(title(` (${formatCount(shape.rows.length, "record")})`), describeTable(shape.rows, width));
    case "list": {
      const items = shape.items
        .slice(0, MOST_ITEMS)
        .flatMap((item) => putBehind("> ", `- ${cut(formatShape(item))}`, width));
      return paragraph(title(), items, countRest(shape.items, "item"));
    }
    case "record": {
      const fields = [...shape.fields];
      const nameField = (key: string) => (name === "" ? key : `${name}.${key}`);
      // The words of a plain answer need no title.
      const described = fields
        .slice(0, 2 * MOST_ITEMS)
        .flatMap(([key, inner]) =>
          describeShape(inner, nameField(key) === "text" && inner.kind === "value" ? "" : nameField(key), width),
        );
      return [...described, ...countRest(fields, "field", 2 * MOST_ITEMS)];
    }
  }
}

/** Returns the root's answer for a person at a terminal that has so many `columns`, with its citations checked. It leaves out the caveats. */
export async function describeAnswer(run: Run, columns: number): Promise<string[]> {
  const width = Math.min(WIDEST_SCREEN, Math.max(NARROWEST_SCREEN, columns));
  const answer = await findAnswer(run);
  if (!answer) return [];
  const presented = await presentAnswer(run, answer, {});
  const { shape, remark, summary } = presented;
  const said = summary && ["The model's summary:", ...putBehind("> ", summary, width)].join("\n");
  return [said, ...describeShape(shape, "", width), remark && formatLine(remark), describeTally(presented)].flatMap(
    (text) => text || [],
  );
}

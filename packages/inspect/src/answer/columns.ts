import { formatCount } from "@ancalagon/contracts";
import { formatPlace, formatStatus } from "./citation.ts";
import type { Row, Shape } from "./shape.ts";

export interface AnswerColumn {
  readonly key: string;
  /** This has one for each row, and undefined where the row lacks the key. */
  readonly cells: readonly (Shape | undefined)[];
  readonly isFigure: boolean;
}

/** Beyond this many columns, the keys that few rows have share one, or a table could have rows times keys of empty cells. */
const MOST_COLUMNS = 40;
const RARE = 0.05;

/** The text under such a key is code or a path, and so no Markdown. */
const CODE_KEY = /(^|[._])(code|snippet|signature|sql|query|expression|formula|regex|pattern|path|file)$/i;

export const isCodeKey = (key: string): boolean => CODE_KEY.test(key.replaceAll(/(?<=[a-z])(?=[A-Z])/g, "_"));

/** Returns whether a cell says nothing: it is absent, null, or an empty text, list or record. */
export const isBlank = (shape: Shape | undefined): boolean =>
  shape === undefined ||
  (shape.kind === "value" && (shape.value ?? "") === "") ||
  (shape.kind === "list" && shape.items.length === 0) ||
  (shape.kind === "record" && shape.fields.size === 0);

function makeColumn(key: string, cells: AnswerColumn["cells"]): AnswerColumn {
  const filled = cells.filter((cell) => !isBlank(cell));
  const isFigure =
    filled.length > 0 && filled.every((cell) => cell?.kind === "value" && typeof cell.value === "number");
  return { key, cells, isFigure };
}

/** Returns a column for each key of the rows, in the order in which the keys first appear. */
export function listColumns(rows: readonly Row[]): AnswerColumn[] {
  const counts = new Map<string, number>();
  for (const { fields } of rows) for (const key of fields.keys()) counts.set(key, (counts.get(key) ?? 0) + 1);
  const cited = new Set(
    rows.flatMap(({ fields }) => [...fields].flatMap(([key, { kind }]) => (kind === "citations" ? key : []))),
  );
  const isEvidence = (key: string) => cited.size <= MOST_COLUMNS && cited.has(key);
  const isRare = (key: string) =>
    counts.size > MOST_COLUMNS && !isEvidence(key) && (counts.get(key) ?? 0) < rows.length * RARE;
  const common = [...counts.keys()].filter((key) => !isRare(key));
  const columns = common.map((key) =>
    makeColumn(
      key,
      rows.map(({ fields }) => fields.get(key)),
    ),
  );
  if (common.length === counts.size) return columns;
  const rest = rows.map(({ id, fields }): Shape => ({
    kind: "record",
    id: `${id}.other`,
    fields: new Map([...fields].filter(([key]) => isRare(key))),
  }));
  return [...columns, makeColumn("(other)", rest)];
}

/** Items up to this length, with no comma of their own, are listed on one line. */
const SHORT_ITEM = 40;

/** Returns a shape as plain text, for a cell that can hold nothing else. A table is only counted. */
export function formatShape(shape: Shape | undefined): string {
  switch (shape?.kind) {
    case undefined:
      return "";
    case "value":
      return String(shape.value ?? "");
    case "citations":
      return shape.citations
        .map((cited) => `${formatPlace(cited)} (${formatStatus(cited)}): ${cited.quote}`)
        .join("\n");
    case "record":
      return [...shape.fields].map(([key, inner]) => `${key}: ${formatShape(inner)}`).join("\n");
    case "table":
      return formatCount(shape.rows.length, "record");
    case "list": {
      const items = shape.items.map((item) => (isBlank(item) ? "–" : formatShape(item)));
      return items.join(items.every((text) => text.length <= SHORT_ITEM && !/[,\n]/.test(text)) ? ", " : "\n");
    }
  }
}

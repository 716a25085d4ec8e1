import type { Sheet, SheetValue } from "@ancalagon/pages";
import { describeRange } from "@ancalagon/tools";
import { formatStatus, type Cited } from "../answer/citation.ts";
import { formatShape, isBlank, isCodeKey, listColumns, type AnswerColumn } from "../answer/columns.ts";
import type { Row, Shape } from "../answer/shape.ts";

/** `code` says of each column whether it holds code, as opposed to words. */
export interface AnswerSheet extends Sheet {
  readonly code: readonly boolean[];
}

/** An answer in a flat file is its tables, and the fields that lie in none. */
export type AnswerPart =
  | { readonly kind: "field"; readonly name: string; readonly shape: Shape }
  | { readonly kind: "table"; readonly sheet: AnswerSheet };

interface FlatColumn {
  readonly title: string;
  readonly values: readonly SheetValue[];
  readonly isCode?: boolean;
}

/** The rows of one table. Lists that lie under the same key in the rows of another table are gathered into one. */
interface Gathered {
  readonly keys: readonly string[];
  readonly rows: Row[];
  /** For a table within another: that one, and the index there of each row's owner. */
  readonly parent?: { readonly table: Gathered; readonly owners: number[] };
}

/** A range is written as "lines 3-5", because Excel would take "3-5" for a date. */
const EVIDENCE: Readonly<Record<string, (cited: Cited) => string>> = {
  path: ({ path }) => path,
  lines: ({ range }) => (range ? describeRange(range) : ""),
  quote: ({ quote }) => quote,
  status: formatStatus,
};

const toValue = (cell: Shape | undefined) => (cell?.kind === "value" ? cell.value : formatShape(cell) || null);

const hasCitations = ({ cells }: AnswerColumn) => cells.some((cell) => cell?.kind === "citations");

/** A record stays one row, so its several citations share a cell, each on a line of its own. */
function spreadEvidence({ cells }: AnswerColumn, prefix: string): FlatColumn[] {
  return Object.entries(EVIDENCE).map(([title, pick]) => ({
    title: prefix + title,
    isCode: title === "path" || title === "quote",
    values: cells.map((cell) =>
      cell?.kind === "citations" ? cell.citations.map(pick).join(title === "quote" ? "\n\n" : "\n") : null,
    ),
  }));
}

function flattenColumns(columns: readonly AnswerColumn[]): FlatColumn[] {
  const isAmbiguous =
    columns.filter(hasCitations).length > 1 || columns.some(({ key }) => Object.hasOwn(EVIDENCE, key));
  return columns.flatMap((column) => {
    const { key, cells } = column;
    const others = cells.map((cell) => (cell?.kind === "citations" ? undefined : cell));
    const plain = { title: key, values: others.map(toValue), isCode: isCodeKey(key) };
    if (!hasCitations(column)) return [plain];
    return [...(others.every(isBlank) ? [] : [plain]), ...spreadEvidence(column, isAmbiguous ? `${key}.` : "")];
  });
}

/** Says which record each row belongs to: by that record's number, from 1, and by its first value. */
function linkToOwners({ table, owners }: NonNullable<Gathered["parent"]>): FlatColumn[] {
  const name = table.keys.at(-1) ?? "answer";
  const [key] = table.rows[owners[0] ?? 0]?.fields.entries().find(([, { kind }]) => kind === "value") ?? [];
  const numbers = { title: `${name} #`, values: owners.map((owner) => owner + 1) };
  if (key === undefined) return [numbers];
  return [
    numbers,
    { title: `${name}.${key}`, values: owners.map((owner) => toValue(table.rows[owner]?.fields.get(key))) },
  ];
}

function makeSheet({ rows, parent }: Gathered, name: string, isParent: boolean): AnswerSheet {
  const numbers: FlatColumn[] = isParent ? [{ title: "#", values: rows.map((_, index) => index + 1) }] : [];
  const columns = [...numbers, ...(parent ? linkToOwners(parent) : []), ...flattenColumns(listColumns(rows))];
  return {
    name,
    titles: columns.map(({ title }) => title),
    rows: rows.map((_, row) => columns.map(({ values }) => values[row] ?? null)),
    code: columns.map(({ isCode = false }) => isCode),
  };
}

/** Returns the rows that a shape outside any table makes. An empty list is a table with none, so that its file is there. */
function listTopRows(shape: Shape): readonly Row[] | undefined {
  if (shape.kind === "table") return shape.rows;
  if (shape.kind === "list" && shape.items.length === 0) return [];
  if (shape.kind !== "citations") return undefined;
  return shape.citations.map((cited) => ({
    id: cited.id,
    fields: new Map([["evidence", { ...shape, citations: [cited] }]]),
  }));
}

const joinKeys = (keys: readonly string[]) => keys.join(".") || "answer";

/** Splits an answer into its parts, in order. A table is named by its own key, or by its whole path if another has that key. */
export function splitAnswer(answer: Shape): AnswerPart[] {
  const found: (Gathered | Extract<AnswerPart, { kind: "field" }>)[] = [];
  const tables = new Map<string, Gathered>();

  function gather(rows: readonly Row[], keys: readonly string[], owner?: { table: Gathered; index: number }): void {
    const id = JSON.stringify([owner?.table.keys, keys]);
    const table = tables.get(id) ?? { keys, rows: [], parent: owner && { table: owner.table, owners: [] } };
    if (!tables.has(id)) found.push(table);
    tables.set(id, table);
    for (const row of rows) {
      const index = table.rows.push(row) - 1;
      if (owner) table.parent?.owners.push(owner.index);
      for (const [key, cell] of row.fields) gatherInside(cell, [...keys, key], { table, index });
    }
  }

  function gatherInside(shape: Shape, keys: readonly string[], owner?: { table: Gathered; index: number }): void {
    if (shape.kind === "table") gather(shape.rows, keys, owner);
    if (shape.kind === "list") for (const item of shape.items) gatherInside(item, keys, owner);
    if (shape.kind === "record") for (const [key, inner] of shape.fields) gatherInside(inner, [...keys, key], owner);
  }

  function visit(shape: Shape, keys: readonly string[]): void {
    const rows = listTopRows(shape);
    if (rows) return gather(rows, keys);
    if (shape.kind === "record" && shape.fields.size > 0) {
      for (const [key, inner] of shape.fields) visit(inner, [...keys, key]);
      return;
    }
    found.push({ kind: "field", name: joinKeys(keys), shape });
    gatherInside(shape, keys);
  }

  visit(answer, []);
  const parents = new Set(tables.values().map(({ parent }) => parent?.table));
  const namesakes = Map.groupBy(tables.values(), ({ keys }) => keys.at(-1));
  const nameTable = ({ keys }: Gathered) => joinKeys(namesakes.get(keys.at(-1))?.length === 1 ? keys.slice(-1) : keys);
  return found.map((part) =>
    "kind" in part ? part : { kind: "table", sheet: makeSheet(part, nameTable(part), parents.has(part)) },
  );
}

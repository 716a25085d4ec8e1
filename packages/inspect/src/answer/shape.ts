import { isRecord } from "@ancalagon/contracts";
import { findEvidence, looksLikeEvidence } from "@ancalagon/tools";
import type { VerifiedCitation } from "../verify.ts";
import { listOtherFields, readCitation, type Cited } from "./citation.ts";

export type Fields = ReadonlyMap<string, Shape>;

export interface Row {
  readonly id: string;
  /** A record inside the row has been spread into fields such as "owner.name". */
  readonly fields: Fields;
}

/** A part of an answer, sorted by how a reader is best shown it. `id` is unique, and can stand in an address as it is. */
export type Shape = { readonly id: string } & (
  | { readonly kind: "value"; readonly value: string | number | boolean | null }
  | { readonly kind: "citations"; readonly citations: readonly Cited[] }
  | { readonly kind: "list"; readonly items: readonly Shape[] }
  | { readonly kind: "record"; readonly fields: Fields }
  | { readonly kind: "table"; readonly rows: readonly Row[] }
);

/** This maps each object of the answer that is a citation to what `verify` found of it. */
type Checks = ReadonlyMap<unknown, VerifiedCitation | undefined>;

/** An object with this many entries, which are all records with the same keys, is a table by name. */
const FEWEST_ENTRIES = 6;

const LONGEST_KEY_IN_ID = 40;

/** A key that is not a plain word adds its place among the keys, so that no two ids are the same. */
function makeFieldId(id: string, key: string, index: number): string {
  const plain = key.slice(0, LONGEST_KEY_IN_ID).replaceAll(/\W/g, "_");
  return plain === key && key !== "" ? `${id}-${key}` : `${id}-${plain}.${index + 1}`;
}

/** Adds a field, under a longer key if its own is taken. */
function addField(fields: Map<string, Shape>, key: string, shape: Shape): Map<string, Shape> {
  return fields.has(key) ? addField(fields, `${key}_`, shape) : fields.set(key, shape);
}

function spreadFields(fields: Fields, into = new Map<string, Shape>(), prefix = ""): Map<string, Shape> {
  for (const [key, shape] of fields) {
    if (shape.kind === "record" && shape.fields.size > 0) spreadFields(shape.fields, into, `${prefix}${key}.`);
    else addField(into, prefix + key, shape);
  }
  return into;
}

/** An object that is a citation and also has fields of its own gets its quote as the field "evidence". */
function readFields(record: Readonly<Record<string, unknown>>, id: string, checks: Checks): Map<string, Shape> {
  const isCitation: boolean = looksLikeEvidence(record);
  const entries = isCitation ? listOtherFields(record) : Object.entries(record);
  const fields = new Map(
    entries.map(([key, value], index) => [key, readShape(value, makeFieldId(id, key, index), checks)]),
  );
  if (!isCitation) return fields;
  const citations = [readCitation(record, `${id}.quote`, checks.get(record))];
  return addField(fields, "evidence", { kind: "citations", id: `${id}.quotes`, citations });
}

/** The first of the `keys`, if there are any, names the first row, and so on. */
function readTable(items: readonly unknown[], id: string, checks: Checks, keys: readonly string[] = []): Shape {
  const rows = items.map((item, index) => {
    const own = `${id}-${index + 1}`;
    const key = keys[index];
    const named = new Map<string, Shape>(
      key === undefined ? [] : [["(key)", { kind: "value", id: `${own}.key`, value: key }]],
    );
    return { id: own, fields: isRecord(item) ? spreadFields(readFields(item, own, checks), named) : named };
  });
  return { kind: "table", id, rows };
}

const isBareCitation = (value: unknown) => looksLikeEvidence(value) && listOtherFields(value).length === 0;

function readList(items: readonly unknown[], id: string, checks: Checks): Shape {
  const makeId = (index: number) => `${id}-${index + 1}`;
  if (items.length > 0 && items.every(isBareCitation)) {
    const citations = items
      .filter(looksLikeEvidence)
      .map((item, index) => readCitation(item, makeId(index), checks.get(item)));
    return { kind: "citations", id, citations };
  }
  // A walk leaves null where an ask went unanswered.
  if (items.some(isRecord) && items.every((item) => item === null || isRecord(item)))
    return readTable(items, id, checks);
  return { kind: "list", id, items: items.map((item, index) => readShape(item, makeId(index), checks)) };
}

function isTableByName(values: readonly unknown[]): boolean {
  if (values.length < FEWEST_ENTRIES || !values.every(isRecord)) return false;
  return new Set(values.map((value) => JSON.stringify(Object.keys(value).toSorted()))).size === 1;
}

function readShape(value: unknown, id: string, checks: Checks): Shape {
  if (JSON.isRawJSON(value)) return { kind: "value", id, value: JSON.stringify(value) };
  if (Array.isArray(value)) return readList(value, id, checks);
  if (!isRecord(value)) {
    const isPlain = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
    return { kind: "value", id, value: isPlain ? value : null };
  }
  if (isBareCitation(value)) return { kind: "citations", id, citations: [readCitation(value, id, checks.get(value))] };
  if (isTableByName(Object.values(value))) return readTable(Object.values(value), id, checks, Object.keys(value));
  return { kind: "record", id, fields: readFields(value, id, checks) };
}

/** Returns the shape of `part`, which is the answer or lies in it. `verified` has the answer's citations in their order. */
export function findShape(answer: unknown, verified?: readonly VerifiedCitation[], part = answer): Shape {
  const checks = new Map(findEvidence(answer).map(({ value }, index) => [value, verified?.[index]]));
  return readShape(part, "a", checks);
}

/** Returns the citations at any depth of a shape. */
export function listCitations(shape: Shape): readonly Cited[] {
  if (shape.kind === "value") return [];
  if (shape.kind === "citations") return shape.citations;
  if (shape.kind === "list") return shape.items.flatMap(listCitations);
  const records = shape.kind === "table" ? shape.rows : [shape];
  return records.flatMap(({ fields }) => [...fields.values()].flatMap(listCitations));
}

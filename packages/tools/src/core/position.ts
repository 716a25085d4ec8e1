// These functions follow a value down through its JSON Schema, to learn what the schema says of each part of it.
import { isRecord, type JsonSchema } from "@ancalagon/contracts";

/** A position is a place in a call's arguments. */
export interface Position {
  readonly path: readonly (string | number)[];
  /** The value there must fit one of these. With none, nothing is known about it. */
  readonly schemas: readonly JsonSchema[];
  /** A `$ref` is looked up in this schema. */
  readonly root: JsonSchema;
}

/** This stands for a choice that takes any content, so that the other choices cannot forbid any. */
const OPEN: JsonSchema = { additionalProperties: true, items: true };

/** Returns the schemas in a keyword's value, which may be one, a list, or `true` for one that takes anything. */
export function listSchemas(value: unknown): JsonSchema[] {
  return (Array.isArray(value) ? value : [value]).map((item: unknown) => (item === true ? {} : item)).filter(isRecord);
}

/** A reference that leads nowhere in this document takes anything. */
function resolve(reference: string, root: JsonSchema): JsonSchema {
  const [start, ...keys] = reference.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const found = keys.reduce<unknown>((holder, key) => (isRecord(holder) ? holder[key] : undefined), root);
  return start === "#" && isRecord(found) ? found : OPEN;
}

function nameType(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** Returns the only values that a schema takes, if it lists them. */
function listValues(schema: JsonSchema): readonly unknown[] | undefined {
  if ("const" in schema) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

/** Returns the types that a schema names. An integer counts as a number. */
export function listTypes(schema: JsonSchema): string[] {
  const named = [schema.type ?? listValues(schema)?.map(nameType) ?? []].flat();
  return named.filter((type) => typeof type === "string").map((type) => (type === "integer" ? "number" : type));
}

/** Returns whether `value` has a type that `schema` takes, and is one of the plain values that it lists. */
export function hasShape(value: unknown, schema: JsonSchema): boolean {
  const types = listTypes(schema);
  if (types.length > 0 && !types.includes(nameType(value))) return false;
  return typeof value === "object" || (listValues(schema)?.includes(value) ?? true);
}

/** Tells the choices of a union apart by a glance at the value. The contract has the last word. */
function mayFit(value: unknown, schema: JsonSchema): boolean {
  if (!isRecord(value)) return hasShape(value, schema);
  const { required, properties } = schema;
  const tags = Object.entries(isRecord(properties) ? properties : {}).filter(([key]) => Object.hasOwn(value, key));
  return (
    hasShape(value, schema) &&
    (!Array.isArray(required) || required.every((key) => Object.hasOwn(value, String(key)))) &&
    tags.every(([key, tag]) => !isRecord(tag) || !listValues(tag) || hasShape(value[key], tag))
  );
}

const describesContent = (schema: JsonSchema) =>
  ["properties", "additionalProperties", "items", "prefixItems"].some((keyword) => keyword in schema);

/**
 * Returns the plain schemas that apply to `value`, with references followed and combinations taken apart. Of a union's
 * choices, "fitting" keeps those that the value may fit, or all if it fits none.
 */
export function findParts(value: unknown, { schemas, root }: Position, choices: "fitting" | "all"): JsonSchema[] {
  function choose(options: readonly JsonSchema[], above: readonly JsonSchema[], isDescribed: boolean): JsonSchema[] {
    const all = options.map((option) => expand(option, above));
    const fitting = all.filter((parts) => parts.every((part) => mayFit(value, part)));
    if (fitting.length === 0 || choices === "all") return all.flat();
    const isOpen = !isDescribed && fitting.some((parts) => !parts.some(describesContent));
    return [...fitting.flat(), ...(isOpen ? [OPEN] : [])];
  }

  function expand(schema: JsonSchema, above: readonly JsonSchema[]): JsonSchema[] {
    if (above.includes(schema)) return [];
    const chain = [...above, schema];
    const referred = typeof schema.$ref === "string" ? [resolve(schema.$ref, root)] : [];
    const own = [schema, ...[...referred, ...listSchemas(schema.allOf)].flatMap((part) => expand(part, chain))];
    return [...own, ...choose([schema.anyOf, schema.oneOf].flatMap(listSchemas), chain, own.some(describesContent))];
  }

  const [only] = schemas;
  return only && schemas.length === 1 ? expand(only, []) : choose(schemas, [], false);
}

function findInnerSchema(key: string | number, schema: JsonSchema): unknown {
  if (typeof key === "string") {
    const { properties } = schema;
    if (isRecord(properties) && Object.hasOwn(properties, key)) return properties[key];
    // A pattern from outside could run for ever, so none is tried here, and the key may match any.
    return "patternProperties" in schema || schema.additionalProperties;
  }
  // Draft 7 writes a tuple as a list in `items`.
  if (Array.isArray(schema.items)) return schema.items[key] ?? schema.additionalItems;
  return (Array.isArray(schema.prefixItems) ? schema.prefixItems[key] : undefined) ?? schema.items;
}

/** Returns the position of one key or item of a value to which `parts` apply. */
export function stepInto({ path, root }: Position, parts: readonly JsonSchema[], key: string | number): Position {
  return {
    root,
    path: [...path, key],
    schemas: [...new Set(parts.flatMap((part) => listSchemas(findInnerSchema(key, part))))],
  };
}

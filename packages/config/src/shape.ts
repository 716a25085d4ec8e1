import { isRecord } from "@ancalagon/contracts";

/** What a valibot schema says of the value at one place in a config. It is empty where anything goes. */
export type SchemaShape = Readonly<Record<string, unknown>>;

/** Looks through `optional` and `lazy`, taking the choice that a table would get. */
function unwrap(schema: unknown): SchemaShape {
  if (!isRecord(schema)) return {};
  const inner: unknown =
    typeof schema.getter === "function" ? Reflect.apply(schema.getter, schema, [{}]) : schema.wrapped;
  return inner ? unwrap(inner) : schema;
}

/** Returns the shape of what a table or a list has under `key`. */
export function findShape({ value, item, entries }: SchemaShape, key: unknown): SchemaShape {
  return unwrap(value ?? item ?? (isRecord(entries) ? entries[String(key)] : undefined));
}

/** Returns the keys that a table may have, if they are fixed. */
export function listKeys({ entries }: SchemaShape): string[] {
  return isRecord(entries) ? Object.keys(entries) : [];
}

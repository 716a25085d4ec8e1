import { isRecord } from "@ancalagon/contracts";

/** What a valibot schema says of the value at one place in a config. It is empty where anything goes. */
export type Shape = Readonly<Record<string, unknown>>;

/** Looks through `optional` and `lazy`, taking the choice that a table would get. */
function unwrap(schema: unknown): Shape {
  if (!isRecord(schema)) return {};
  const inner: unknown =
    typeof schema.getter === "function" ? Reflect.apply(schema.getter, schema, [{}]) : schema.wrapped;
  return inner ? unwrap(inner) : schema;
}

/** The shape of what a table or a list has under `key`. */
export function shapeUnder({ value, item, entries }: Shape, key: unknown): Shape {
  return unwrap(value ?? item ?? (isRecord(entries) ? entries[String(key)] : undefined));
}

/** The keys that a table may have, if they are fixed. */
export function keysOf({ entries }: Shape): string[] {
  return isRecord(entries) ? Object.keys(entries) : [];
}

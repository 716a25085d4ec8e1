import { isRecord, type JsonSchema } from "@ancalagon/contracts";
import type { Settled } from "../program/protocol.ts";
import type { Ask } from "./pass.ts";

/** Below this depth, only what the schema requires is filled in, so that a recursive one comes to an end. */
const FULL_DEPTH = 4;
const MOST_VALUES = 10_000;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const numberOr = (value: unknown, otherwise: number) => (typeof value === "number" ? value : otherwise);

/** A value in the shape of a JSON Schema. It does not try to match a pattern or a format. */
export function placeholderFor(root: JsonSchema): unknown {
  let room = MOST_VALUES;

  const makers: Record<string, (schema: JsonSchema, depth: number) => unknown> = {
    string: ({ minLength, maxLength }) =>
      "placeholder".padEnd(Math.min(numberOr(minLength, 0), 10_000), ".").slice(0, numberOr(maxLength, Infinity)),
    boolean: () => true,
    number: ({ minimum, maximum }) => numberOr(minimum, Math.min(1, numberOr(maximum, 1))),
    integer: (schema, depth) => make({ ...schema, type: "number" }, depth),
    array({ items, prefixItems, minItems }, depth) {
      const length = Math.min(Math.max(numberOr(minItems, 0), depth < FULL_DEPTH ? 1 : 0), 100);
      const tuple = listOf(prefixItems ?? items);
      return (tuple.length > 0 ? tuple : Array.from({ length }, () => items)).map((item) => make(item, depth + 1));
    },
    object({ properties, required }, depth) {
      const entries = Object.entries(isRecord(properties) ? properties : {});
      const wanted = entries.filter(([key]) => depth < FULL_DEPTH || listOf(required).includes(key));
      return Object.fromEntries(wanted.map(([key, schema]) => [key, make(schema, depth + 1)]));
    },
  };

  function composed(schema: JsonSchema, depth: number): unknown {
    const { $ref, anyOf, oneOf, allOf } = schema;
    if (typeof $ref === "string") return make(isRecord(root.$defs) ? root.$defs[$ref.slice(8)] : {}, depth + 1);
    const choices = listOf(anyOf ?? oneOf);
    if (choices.length > 0) return make(choices.at(depth < FULL_DEPTH * 2 ? 0 : -1), depth);
    const parts = listOf(allOf).map((part) => make(part, depth));
    return parts.every(isRecord) ? Object.fromEntries(parts.flatMap(Object.entries)) : parts[0];
  }

  function make(schema: unknown, depth: number): unknown {
    if (!isRecord(schema) || --room < 0 || depth > FULL_DEPTH * 8) return null;
    if ("const" in schema) return schema.const;
    if (Array.isArray(schema.enum)) return schema.enum[0];
    if (schema.type === undefined) return composed(schema, depth);
    const type = [schema.type].flat()[0];
    return Object.entries(makers).find(([name]) => name === type)?.[1](schema, depth) ?? null;
  }

  return make(root, 0);
}

/** A reply that stands in for a model's. */
export function standIn({ task, contract }: Ask): Settled {
  return { kind: "placeholder", task, answer: placeholderFor(contract.answer) };
}

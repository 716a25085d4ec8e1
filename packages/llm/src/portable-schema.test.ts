import { toContract } from "@ancalagon/contracts";
import * as v from "valibot";
import { expect, it } from "vitest";
import { toPortableSchema } from "./portable-schema.ts";

const sent = (schema) => JSON.parse(JSON.stringify(toPortableSchema(schema)));
const field = (schema) => sent(toContract(v.object({ x: schema })).jsonSchema).properties.x;

it.each([
  [v.literal("a"), { type: "string", enum: ["a"] }],
  [v.union([v.literal(1), v.literal(2)]), { type: "number", enum: [1, 2] }],
  [
    v.pipe(v.string(), v.regex(/\d/), v.description("An id.")),
    { type: "string", description: "An id. (pattern: \\d)" },
  ],
  [v.pipe(v.string(), v.maxLength(50_000)), { type: "string", description: "(maxLength: 50000)" }],
  [v.nullable(v.string()), { anyOf: [{ type: "string" }, { type: "null" }] }],
  [v.strictTuple([v.number(), v.number()]), { type: "array", items: { type: "number" }, description: "(minItems: 2)" }],
  [v.record(v.string(), v.number()), { type: "object", additionalProperties: { type: "number" } }],
  [
    v.intersect([v.object({ a: v.string() }), v.object({ b: v.string() })]),
    { type: "object", properties: { a: { type: "string" }, b: { type: "string" } }, required: ["a", "b"] },
  ],
])("rewrites a field (%#)", (schema, expected) => {
  expect(field(schema)).toEqual(expected);
});

it("gives every array its items, and splits a list of types", () => {
  expect(sent({ properties: { x: { type: ["array", "null"] } } }).properties.x).toEqual({
    anyOf: [{ type: "array", items: {} }, { type: "null" }],
  });
});

it("leaves alone a property that is named like a keyword", () => {
  const properties = { pattern: { type: "string" }, const: { type: "string" }, $ref: { type: "string" } };
  expect(sent({ type: "object", properties }).properties).toEqual(properties);
});

it("makes one object of a union at the root", () => {
  const options = [
    v.object({ kind: v.literal("a"), n: v.number() }),
    v.object({ kind: v.literal("b"), s: v.optional(v.string()) }),
  ];
  expect(sent(toContract(v.variant("kind", options)).jsonSchema)).toEqual({
    type: "object",
    properties: { kind: { type: "string", enum: ["a", "b"] }, n: { type: "number" }, s: { type: "string" } },
    required: ["kind"],
    description: '(one of: {kind: "a", n} or {kind: "b", s?})',
  });
});

it("ends a recursive schema with an open object", () => {
  const Tree = v.object({ name: v.string(), kids: v.array(v.lazy(() => Tree)) });
  const inner = field(Tree).properties.kids.items;
  expect(inner.properties.name).toEqual({ type: "string" });
  expect(inner.properties.kids.items).toMatchObject({ type: "object", additionalProperties: true });
});

it("stays small when each definition uses the next twice", () => {
  const level = (n) => ({
    type: "object",
    properties: { a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } },
  });
  const $defs = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [n, level(n)]));
  expect(JSON.stringify(sent({ $ref: "#/$defs/0", $defs })).length).toBeLessThan(100_000);
});

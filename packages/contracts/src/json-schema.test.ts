import { expect, test } from "vitest";
import { contractFromSchema } from "./json-schema.ts";

const Part = contractFromSchema({
  type: "object",
  properties: { name: { type: "string", pattern: "^[a-z]+$" }, sizes: { type: "array", items: { type: "integer" } } },
  required: ["name"],
  additionalProperties: false,
});

test("a value that fits a JSON Schema passes unchanged", () => {
  expect(Part.parse({ name: "bolt", sizes: [3] })).toEqual({ kind: "valid", value: { name: "bolt", sizes: [3] } });
});

test("each fault is given once, starting with its place", () => {
  const { faults } = Part.parse({ name: "Bolt", sizes: [3, "x"], größe: 1 });
  expect(faults.map((fault) => fault.split(":")[0])).toEqual(["name", "sizes.1", "größe"]);
  expect(faults[2]).toBe("größe: not a known key");
  expect(Part.parse(undefined).faults).toEqual([expect.stringMatching(/^\(top level\): .*"object"/)]);
});

test("a pattern that JavaScript cannot read is left to its author", () => {
  const Name = contractFromSchema({ type: "string", pattern: String.raw`^[a-z\_]+$` });
  expect([Name.parse("a_b").kind, Name.parse(1).kind]).toEqual(["valid", "invalid"]);
});

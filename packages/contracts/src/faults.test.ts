import { contractFromSchema, contractOf } from "./index.ts";
import * as v from "valibot";
import { expect, test } from "vitest";
import { nestFaults } from "./faults.ts";

test.each([
  ["a valibot schema", contractOf(v.array(v.string()))],
  ["a JSON Schema", contractFromSchema({ type: "array", items: { type: "string" } })],
])("the faults of %s get the place of the key that holds the value", (_, contract) => {
  const findPlaces = (value) => nestFaults("input", contract.parse(value).faults).map((fault) => fault.split(":")[0]);
  expect([findPlaces(1), findPlaces([1])]).toEqual([["input"], ["input.0"]]);
});

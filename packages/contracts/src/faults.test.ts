import * as v from "valibot";
import { expect, test } from "vitest";
import { nestFaults } from "./faults.ts";
import { contractFromSchema, toContract } from "./index.ts";

test.each([
  ["a valibot schema", toContract(v.array(v.string()))],
  ["a JSON Schema", contractFromSchema({ type: "array", items: { type: "string" } })],
])("the faults of %s get the place of the key that holds the value", (_, contract) => {
  const findPlaces = (value) => nestFaults("input", contract.parse(value).faults).map((fault) => fault.split(":")[0]);
  expect([findPlaces(1), findPlaces([1])]).toEqual([["input"], ["input.0"]]);
});

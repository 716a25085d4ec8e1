import { contractOf } from "@ancalagon/contracts";
import * as v from "valibot";
import { expect, it } from "vitest";
import { delegateTo } from "./agents/delegate.ts";
import { parametersOf, parseArguments } from "./arguments.ts";

const Tree = v.object({ kids: v.array(v.lazy(() => Tree)) });
const Tagged = v.object({ tags: v.optional(v.array(v.string())), note: v.optional(v.string()) });

it.each([
  ["nothing as an empty object", Tagged, " ", {}],
  [
    "a string as an array only where one is wanted",
    Tagged,
    '{"tags":"[\\"a\\"]","note":"[1]"}',
    { tags: ["a"], note: "[1]" },
  ],
  ["a string as an array inside a recursive contract", Tree, '{"kids":[{"kids":"[]"}]}', { kids: [{ kids: [] }] }],
  ["what is not an object from its wrapper", v.nullable(v.number()), '{"value":null}', null],
])("reads %s", (_, schema, text, value) => {
  expect(parseArguments(contractOf(schema), text)).toEqual({ kind: "valid", value });
});

it.each([
  ["a missing wrapper", v.array(v.number()), "[1]", /send an object/],
  ["the place inside a wrapper", v.array(v.number()), '{"value":[1,"2"]}', /^value\.1: /],
  ["a key too many", v.strictObject({}), '{"x":1}', /^x: not a known key$/],
  [
    "nesting deeper than the stack",
    Tree,
    `${'{"kids":['.repeat(20_000)}${"]}".repeat(20_000)}`,
    /could not be checked/,
  ],
])("names %s", (_, schema, text, fault) => {
  expect(parseArguments(contractOf(schema), text)).toEqual({ kind: "invalid", faults: [expect.stringMatching(fault)] });
});

it("gives delegate_<role> that role's contract, with its definitions where $ref looks", () => {
  const { input } = delegateTo({ name: "r", behaviour: "", input: contractOf(Tree) });
  expect(parametersOf(input)).toMatchObject({ required: ["task_id", "goal", "input"], $defs: expect.any(Object) });
  expect(parseArguments(input, '{"task_id":"Root","goal":"g","input":{}}')).toEqual({
    kind: "invalid",
    faults: ['task_id: must not be "root"', "input.kids: required, but missing"],
  });
});

it("an optional argument is shown without its null, and still takes one", () => {
  const contract = contractOf(v.object({ from: v.nullish(v.number()), to: v.nullable(v.number()) }));
  expect(parametersOf(contract).properties).toEqual({
    from: { type: "number" },
    to: { anyOf: [{ type: "number" }, { type: "null" }] },
  });
  expect(parseArguments(contract, '{"from":null,"to":null}').kind).toBe("valid");
});

it("refuses a whole number that would be rounded", () => {
  const parse = (at) => parseArguments(contractOf(v.object({ at: v.unknown() })), `{"at":${at}}`);
  expect(parse("18446744071562067969").faults).toEqual([expect.stringContaining("Send it as a string")]);
  const list = contractOf(v.object({ at: v.array(v.number()) }));
  expect(parseArguments(list, '{"at":"[18446744071562067969]"}').kind).toBe("invalid");
  for (const exact of ['"18446744071562067969"', "9007199254740991", "0.12345678901234567890"])
    expect(parse(exact).kind).toBe("valid");
});

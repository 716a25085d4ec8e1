import { allowAnyKey, contractFromSchema, Evidence, toContract } from "@ancalagon/contracts";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { workbench } from "../../test/workbench.ts";
import { defineDelegateTool } from "../tasks/role-tools.ts";
import { defineSubmitAnswer } from "../tasks/submit-tools.ts";
import { parseArguments } from "./arguments.ts";
import { describeParameters } from "./parameters.ts";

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
  expect(parseArguments(toContract(schema), text)).toEqual({ kind: "valid", value });
});

it.each([
  ["a missing wrapper", v.array(v.number()), "[1]", /send an object/],
  ["the place inside a wrapper", v.array(v.number()), '{"value":[1,"two"]}', /^value\.1: /],
  ["a key too many", v.strictObject({}), '{"x":1}', /^x: not a known key$/],
  [
    "nesting beyond the limit",
    Tree,
    `${'{"kids":['.repeat(20_000)}${"]}".repeat(20_000)}`,
    /^nested more than 256 levels deep/,
  ],
])("names %s", (_, schema, text, fault) => {
  expect(parseArguments(toContract(schema), text)).toEqual({ kind: "invalid", faults: [expect.stringMatching(fault)] });
});

it("gives delegate_<role> that role's contract, with its definitions where $ref looks", () => {
  const { input } = defineDelegateTool({ name: "r", behaviour: "", input: toContract(Tree) });
  expect(describeParameters(input)).toMatchObject({
    required: ["task_id", "goal", "input"],
    $defs: expect.any(Object),
  });
  expect(parseArguments(input, '{"task_id":"Root","goal":"g","input":{}}')).toEqual({
    kind: "invalid",
    faults: ['task_id: must not be "root"', "input.kids: required, but missing"],
  });
});

it("an optional argument is shown without its null, and still takes one", () => {
  const contract = toContract(v.object({ from: v.nullish(v.number()), to: v.nullable(v.number()) }));
  expect(describeParameters(contract).properties).toEqual({
    from: { type: "number" },
    to: { anyOf: [{ type: "number" }, { type: "null" }] },
  });
  expect(parseArguments(contract, '{"from":null,"to":null}').kind).toBe("valid");
});

it("refuses a whole number that would be rounded", () => {
  const parse = (at) => parseArguments(toContract(v.object({ at: v.unknown() })), `{"at":${at}}`);
  expect(parse("18446744071562067969").faults).toEqual([expect.stringContaining("Send it as a string")]);
  const list = toContract(v.object({ at: v.array(v.number()) }));
  expect(parseArguments(list, '{"at":"[18446744071562067969]"}').kind).toBe("invalid");
  for (const exact of ['"18446744071562067969"', "9007199254740991", "0.12345678901234567890"])
    expect(parse(exact).kind).toBe("valid");
});

describe("a key that a tool does not know", () => {
  const judge = (schema, value) => parseArguments(toContract(schema), JSON.stringify(value), "refuse");
  const foreign = (schema) => contractFromSchema({ type: "object", ...schema });
  const Point = v.object({ x: v.number() });
  const Change = v.variant("op", [v.object({ op: v.literal("set") }), v.object({ op: v.literal("add"), at: Point })]);
  const listsX = { type: "object", properties: { x: {} } };

  it("is refused with the real arguments, and the tool does not run", async () => {
    const { refusal, read } = workbench({ "out/f": "kept" }, { tools: [defineSubmitAnswer(toContract(Point))] });
    expect(await refusal("write_file", { path: "out/f", content: "x", append: true })).toContain(
      "\nappend: not a known key. The keys here are: path, content",
    );
    expect(String(read("out/f"))).toBe("kept");
    expect(await refusal("ripgrep", { pattern: "x", path: "out" })).toMatch(/\npath: .*pattern, paths, globs/);
    expect(await refusal("read_file", { path: "out/f", offset: 1, limit: 1 })).toMatch(
      /offset: .*\nlimit: .*line_count/,
    );
    expect(await refusal("submit_answer", { x: 1, caveat: "unsure" })).toContain("caveat: not a known key");
  });

  it.each([
    ["in a list", v.object({ all: v.nullish(v.array(Point)) }), { all: [{ x: 1, y: 2 }] }, "all.0.y"],
    ["in a list sent as a string", v.object({ all: v.array(Point) }), { all: '[{"x":1,"y":2}]' }, "all.0.y"],
    ["in a recursive contract", Tree, { kids: [{ kids: [], y: 1 }] }, "kids.0.y"],
    ["in a record's value", v.record(v.string(), Point), { a: { x: 1, y: 2 } }, "a.y"],
    ["below a loose object", v.looseObject({ a: Point }), { a: { x: 1, y: 2 }, b: 1 }, "a.y"],
    ["in a tuple", v.tuple([v.number(), Point]), { value: [1, { x: 1, y: 2 }] }, "value.1.y"],
    ["beside a wrapped value", v.number(), { value: 1, y: 2 }, "y"],
    ["that belongs to another choice", Change, { op: "set", at: { x: 1 } }, "at"],
    ["that every object inherits", Point, { x: 1, constructor: 2 }, "constructor"],
    ["once in a strict object", v.strictObject({}), { y: 1 }, "y"],
    ["in a foreign schema", foreign(listsX), { y: 1 }, "y"],
    [
      "behind a foreign reference",
      foreign({ properties: { a: { $ref: "#/definitions/p" } }, definitions: { p: listsX } }),
      { a: { y: 1 } },
      "a.y",
    ],
    [
      "in a delegate's input",
      defineDelegateTool({ name: "r", behaviour: "", input: toContract(Point) }).input,
      { task_id: "t", goal: "g", input: { x: 1, y: 2 } },
      "input.y",
    ],
  ])("is found %s", (_, schema, value, place) => {
    expect(judge(schema, value).faults).toEqual([expect.stringContaining(`${place}: not a known key. `)]);
  });

  it.each([
    ["a loose object", v.object({ a: v.pipe(v.looseObject({}), v.description("Any")) }), { a: { y: 1 } }],
    ["a loose object with a check", v.pipe(v.looseObject({}), v.check(Boolean)), { y: 1 }],
    ["an object with a rest", v.objectWithRest({}, v.number()), { y: 1 }],
    ["a value of any kind", v.object({ a: v.union([Point, v.unknown()]) }), { a: { x: 1, y: { z: 1 } } }],
    ["an intersection", v.intersect([Point, v.object({ y: v.number() })]), { x: 1, y: 2 }],
    ["another choice, as null", Evidence, { path: "a", start_line: 1, end_line: 1, quote: "q", offset: null }],
    ["a foreign schema that says so", foreign({ ...listsX, additionalProperties: true }), { y: 1 }],
    ["a foreign schema with patterns", foreign({ ...listsX, patternProperties: { "^y": {} } }), { y: 1 }],
    ["a foreign schema that lists no keys", foreign({ properties: { a: { type: "object" } } }), { a: { y: 1 } }],
    ["a contract that allows any", allowAnyKey(toContract(Point)), { x: 1, y: 2 }],
    [
      "the input of a role with no contract",
      defineDelegateTool({ name: "r", behaviour: "" }).input,
      { task_id: "t", goal: "g", input: { y: 1 } },
    ],
  ])("is no fault in %s", (_, schema, value) => {
    expect(judge(schema, value)).toMatchObject({ kind: "valid" });
  });
});

describe("a string where the schema wants none", () => {
  const read = (schema, a) => parseArguments(toContract(v.object({ a: schema })), JSON.stringify({ a })).value?.a;

  it("serves as a line number or an offset", async () => {
    const { call } = workbench({ f: "one\ntwo\nthree" });
    expect(await call("read_file", { path: "f", start_line: "3" })).toMatch(/^3\tthree/);
    expect(await call("read_bytes", { path: "f", offset: "0x6" })).toContain("[Bytes 6-12 of 13.]");
  });

  it.each([
    [v.number(), "-1.50", -1.5],
    [v.nullish(v.boolean()), "false", false],
    [v.picklist([1, 2]), "2", 2],
    [v.union([v.literal("all"), v.number()]), "2", 2],
    [v.array(v.number()), '["0x10"]', [16]],
  ])("is read as what it spells (%#)", (schema, text, value) => {
    expect(read(schema, text)).toEqual(value);
  });

  it.each([
    "",
    " ",
    "1x",
    "0644",
    "1e999",
    "Infinity",
    "true",
    "9007199254740993",
    "0xffffffffffffffff",
    "1.00000000000000000001",
  ])("is not taken for a number if it is %j", (text) => expect(read(v.number(), text)).toBeUndefined());

  it("stays a string wherever one may stand", () => {
    for (const schema of [v.union([v.number(), v.string()]), v.unknown(), v.nullish(v.unknown())])
      expect(read(schema, "20")).toBe("20");
  });
});

it("takes JSON up to the stated depth, also inside a string, and refuses what is deeper", () => {
  const nest = (levels) => "[".repeat(levels) + "]".repeat(levels);
  const parse = (json) => parseArguments(toContract(v.object({ a: v.array(v.unknown()) })), `{"a":${json}}`);
  for (const fits of [nest(255), `"${nest(255)}"`, `["\\"${nest(3000)}"]`]) expect(parse(fits).kind).toBe("valid");
  for (const deep of [nest(256), `"${nest(256)}"`, nest(3000)])
    expect(parse(deep).faults).toEqual([expect.stringContaining("nested more than 256 levels deep")]);
});

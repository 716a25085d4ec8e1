import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatShape } from "../answer/columns.ts";
import { findShape } from "../answer/shape.ts";
import { splitAnswer } from "./parts.ts";

const split = (answer) =>
  Object.fromEntries(
    splitAnswer(findShape(answer)).map((part) =>
      part.kind === "field"
        ? [part.name, formatShape(part.shape)]
        : [part.sheet.name, [part.sheet.titles, ...part.sheet.rows]],
    ),
  );

const cited = { path: "a.c", start_line: 3, end_line: 3, quote: "q" };
const flat = ["a.c", "line 3", "q", "unchecked"];
const EVIDENCE = ["path", "lines", "quote", "status"];

test.for([
  [
    "an answer that is a list",
    [{ a: 1 }, null, { b: { c: [1, 2] } }],
    {
      answer: [
        ["a", "b.c"],
        [1, null],
        [null, null],
        [null, "1, 2"],
      ],
    },
  ],
  [
    "a record that is its own citation",
    { r: [{ n: 1, ...cited }] },
    {
      r: [
        ["n", ...EVIDENCE],
        [1, ...flat],
      ],
    },
  ],
  [
    "a record with a status of its own",
    { r: [{ status: "new", why: cited }] },
    {
      r: [
        ["status", ...EVIDENCE.map((key) => `why.${key}`)],
        ["new", ...flat],
      ],
    },
  ],
  [
    "a field's own offset beside its citation",
    { r: [{ offset: 18, length: 10, ...cited }] },
    {
      r: [
        ["offset", "length", ...EVIDENCE],
        [18, 10, ...flat],
      ],
    },
  ],
  ["words with evidence", { text: "So.", evidence: [cited] }, { text: "So.", evidence: [EVIDENCE, flat] }],
  [
    "lists inside rows",
    {
      p: [
        { name: "A", r: [] },
        { name: "B", r: [{ x: 1 }, { x: 2 }] },
      ],
    },
    {
      p: [
        ["#", "name", "r"],
        [1, "A", null],
        [2, "B", "2 records"],
      ],
      r: [
        ["p #", "p.name", "x"],
        [2, "B", 1],
        [2, "B", 2],
      ],
    },
  ],
  ["two lists of one name", { a: { r: [{ x: 1 }] }, b: { r: [] } }, { "a.r": [["x"], [1]], "b.r": [[]] }],
  [
    "records by name",
    { m: Object.fromEntries("abcdef".split("").map((key) => [key, { n: 1 }])) },
    { m: [["(key)", "n"], ..."abcdef".split("").map((key) => [key, 1])] },
  ],
])("makes tables of %s", ([, answer, expected]) => {
  expect(split(answer)).toEqual(expected);
});

test("keys that few rows have share a column", () => {
  const { answer } = split(Array.from({ length: 100 }, (_, index) => ({ id: index, [`k${index}`]: "v" })));
  expect(answer.slice(0, 2)).toEqual([
    ["id", "(other)"],
    [0, "k0: v"],
  ]);
});

const listIds = (shape) => [
  ...(shape.kind === "citations" ? shape.citations.map(({ id }) => id) : [shape.id]),
  ...[...(shape.items ?? []), ...(shape.rows ?? []), ...(shape.fields?.values() ?? [])].flatMap(listIds),
];

test("every value of any answer is in some part, and every id is unique and fit for an address", () => {
  const key = fc.constantFrom("a", "b", "a.b", "a-b", "a b", "", "1", "evidence", "(key)", "path", "quote", "length");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("?", null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 4 }),
    ),
  }));
  const property = fc.property(value, (template) => {
    let count = 0;
    const answer = JSON.parse(JSON.stringify(template).replaceAll("?", () => `<${++count}>`));
    const shape = findShape(answer);
    const parts = splitAnswer(shape).map((part) => (part.kind === "field" ? formatShape(part.shape) : part.sheet.rows));
    expect(new Set(JSON.stringify(parts).match(/<\d+>/g)).size).toBe(count);
    const ids = listIds(shape);
    expect([...new Set(ids)].filter((id) => /^[\w.-]+$/.test(id))).toEqual(ids);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

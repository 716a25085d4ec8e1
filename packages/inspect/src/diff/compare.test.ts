import * as fc from "fast-check";
import { expect, test } from "vitest";
import { listChanges } from "./compare.ts";

const brief = (before, after) => listChanges(before, after).map(({ kind, at }) => `${kind} ${at}`);
const finding = (name, risk = "low") => ({ name, risk });
const [a, b, c] = ["a", "b", "c"].map((name) => finding(name));

test.for([
  ["keys in another order", { x: 1, y: [a] }, { y: [{ risk: "low", name: "a" }], x: 1 }, []],
  ["an item put first", [a, b], [c, a, b], ["added [0]"]],
  ["one removed, and a later one changed", [a, b, c], [b, finding("c", "high")], ["removed [0]", "changed [1].risk"]],
  ["another order", { all: [a, b] }, { all: [b, a] }, ["reordered all"]],
  [
    "records that were numbered afresh",
    [{ id: 1, r: "A" }],
    [
      { id: 1, r: "New" },
      { id: 2, r: "A" },
    ],
    ["added [0]", "changed [1].id"],
  ],
  [
    "one name in two files",
    [
      { name: "f", file: "a", n: 1 },
      { name: "f", file: "b", n: 2 },
    ],
    [{ name: "f", file: "b", n: 3 }],
    ["removed [0]", "changed [0].n"],
  ],
  [
    "records that start with a category",
    [
      { risk: "high", r: "A" },
      { risk: "high", r: "B" },
    ],
    [{ risk: "low", r: "B" }],
    ["removed [0]", "changed [0].risk"],
  ],
  ["a repeat", ["x"], ["x", "x"], ["added [1]"]],
  ["a word in place of another", ["x", "y"], ["x", "z"], ["changed [1]"]],
  [
    "a citation that moved",
    [{ path: "p", line: 1, quote: "q" }],
    [{ path: "r", line: 1, quote: "q" }],
    ["changed [0].path"],
  ],
  ["odd keys", { "a b": null }, { constructor: 1 }, ['removed ["a b"]', "added constructor"]],
  ["another type", [], {}, ["changed (top level)"]],
])("tells of %s", ([, before, after, expected]) => {
  expect(brief(before, after)).toEqual(expected);
});

test("finds a change exactly when two answers differ", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("a", "b", null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.record({ k: tie("value"), l: tie("value") }, { requiredKeys: [] }),
    ),
  }));
  const property = fc.property(value, value, (before, after) => {
    expect(brief(before, structuredClone(before))).toEqual([]);
    expect(brief(before, after).length === 0).toBe(JSON.stringify(before) === JSON.stringify(after));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

import { expect, test } from "vitest";
import { listColumns } from "./columns.ts";
import { findEdges } from "./edges.ts";
import { findShape } from "./shape.ts";

const names = (count) => Array.from({ length: count }, (_, index) => `n${index}`);

test.for([
  ["lists of ends", [{ From: "a", To: ["b", "c"], via: "x" }], ["a b x", "a c x"]],
  ["ends that are records", [{ source: { id: 1, name: "a" }, target: { id: 2 } }], ["a 2 "]],
  [
    "the label that varies",
    names(6).map((to) => ({ from: "a", to, type: "same", event: to })),
    names(6).map((to) => `a ${to} ${to}`),
  ],
  [
    "numbered nodes",
    [
      { from: 1, to: 2 },
      { from: 1, to: 3 },
    ],
    ["1 2 ", "1 3 "],
  ],
  [
    "tax bands",
    [
      { from: 0, to: 100 },
      { from: 100, to: 500 },
    ],
    [],
  ],
  ["periods", [{ from: "2020-01-01", to: "2020-12-31" }], []],
  ["too many edges", [{ from: names(400), to: names(400) }], []],
  ["a sender alone", [{ from: "a" }], []],
])("reads %s", ([, records, expected]) => {
  const { edges } = findEdges(listColumns(findShape(records).rows));
  expect(edges.map(({ from, to, label }) => `${from} ${to} ${label}`)).toEqual(expected);
});

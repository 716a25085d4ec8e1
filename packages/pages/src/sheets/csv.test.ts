import { expect, test } from "vitest";
import { writeCsv, writeCsvFiles } from "./csv.ts";

test("no title or text is a formula, and a number keeps its sign", () => {
  const rows = [["+1"], ["-1"], ["@a"], ["\t=a"], ["\r=a"], [-1], [false]];
  expect(writeCsv({ name: "", titles: ["=a"], rows }).split("\r\n")).toEqual([
    `\uFEFF"'=a"`,
    `"'+1"`,
    `"'-1"`,
    `"'@a"`,
    `"'\t=a"`,
    String.raw`"\u000d=a"`,
    "-1",
    "false",
    "",
  ]);
});

test("each table gets a file of its own, inside the folder, on any system", () => {
  const names = ["rules", "Rules", "rules-2", "../a/b", "", "NUL", "règles", "x".repeat(300), "x".repeat(301)];
  expect(writeCsvFiles(names.map((name) => ({ name, titles: [], rows: [] }))).map(({ name }) => name)).toEqual(
    ["rules", "Rules-2", "rules-2-2", "_._a_b", "_", "_NUL", "règles", "x".repeat(80), `${"x".repeat(78)}-2`].map(
      (name) => `${name}.csv`,
    ),
  );
});

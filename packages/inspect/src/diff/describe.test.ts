import { expect, test } from "vitest";
import { compareAnswers } from "./compare.ts";
import { describeComparison } from "./describe.ts";

const describeDiff = (before, after) =>
  describeComparison(compareAnswers({ caveats: {}, value: before }, { caveats: {}, value: after })).split("\n");

test("names the record that a change is in, and shows its fields and citations", () => {
  const evidence = [{ path: "a.c", start_line: 4, end_line: 4, quote: "x" }];
  const before = {
    rules: [{ kind: "fee", name: "Late", limit: 25 }],
    calls: [{ from: "a", to: "b" }],
    text: "1\n2\n3\n4",
  };
  const rules = [
    { kind: "fee", name: "Paper", evidence },
    { kind: "fee", name: "Late", limit: "25" },
  ];
  expect(describeDiff(before, { rules, calls: [{ from: "a", to: "c" }], text: "1\n2\n3\nfour" })).toEqual([
    "added rules[0] (Paper)",
    '  + kind: "fee"',
    '  + name: "Paper"',
    '  + evidence[0]: a.c:4 "x"',
    "changed rules[1].limit (Late)",
    "  - 25",
    '  + "25"',
    "removed calls[0] (a → b)",
    '  - from: "a"',
    '  - to: "b"',
    "added calls[0] (a → c)",
    '  + from: "a"',
    '  + to: "c"',
    "changed text",
    '    "3"',
    '  - "4"',
    '  + "four"',
    "5 changes: 2 added, 1 removed, 2 changed.",
  ]);
});

test("a rerun that reused its answers is the same as its first run", () => {
  const share = { shown: 1, total: 1 };
  const coverage = {
    asked: 1,
    answered: 1,
    reused: 0,
    lines: share,
    files: share,
    unanswered: [],
    unread: [],
    passed_over: [],
  };
  const first = { summary: "Complete.", complete: true, coverage, answer: ["a"] };
  const rerun = { ...first, summary: "Complete (1 reused).", coverage: { ...coverage, reused: 1 } };
  expect(describeDiff(first, rerun)).toEqual(["The answers are the same."]);
  expect(describeDiff(first, { ...rerun, complete: false })[0]).toBe("changed complete");
});

import { expect, test } from "vitest";
import { drawSample, listClaims } from "./claims.ts";
import { findInterval } from "./interval.ts";

const quote = (line) => ({ path: "a.c", start_line: line, end_line: line, quote: `line ${line}` });

test.for([
  ["a finding", { text: "It is.", evidence: [quote(1), quote(2)] }, [["(top level)", [], { text: "It is." }, 2]]],
  [
    "claims inside a claim",
    [{ id: "f", purpose: "Pays.", evidence: [quote(1)], rules: [{ text: "Limit.", evidence: quote(2) }] }],
    [
      ["[0]", [], { id: "f", purpose: "Pays." }, 1],
      ["[0].rules[0]", ["f"], { text: "Limit." }, 1],
    ],
  ],
  [
    "a record that is its own quote",
    { title: "All", rules: [{ rule: "Limit.", ...quote(1) }] },
    [["rules[0]", ["All"], { rule: "Limit." }, 1]],
  ],
  [
    "evidence with a remark",
    { rules: [{ rule: "Limit.", evidence: [{ note: "Here.", ...quote(1) }] }] },
    [
      ["rules[0]", [], { rule: "Limit." }, 1],
      ["rules[0].evidence[0]", [], { note: "Here." }, 1],
    ],
  ],
  [
    "records under a key that only sounds like evidence",
    { summary: "All.", resources: [{ claim: "One.", ...quote(1) }] },
    [["resources[0]", [], { claim: "One." }, 1]],
  ],
  [
    "quotes under any key",
    { from: "a", to: "b", where: [[quote(1)]], why: quote(2) },
    [["(top level)", [], { from: "a", to: "b" }, 2]],
  ],
  ["a record with no evidence", { rules: [{ rule: "Limit.", evidence: [] }] }, []],
  ["quotes with no words", [quote(1), { evidence: [quote(2)] }], []],
])("the claims of %s", ([, answer, expected]) => {
  expect(listClaims(answer).map(({ at, about, says, evidence }) => [at, about, says, evidence.length])).toEqual(
    expected,
  );
});

const makeClaims = (count) => Array.from({ length: count }, (_, index) => ({ at: `rules[${index}]`, index }));

test("a seed fixes a sample, and a larger sample starts with the smaller", () => {
  const claims = makeClaims(100);
  expect(drawSample(claims, 20, 7).slice(0, 10)).toEqual(drawSample(claims, 10, 7));
  expect(drawSample(claims, 10, 8)).not.toEqual(drawSample(claims, 10, 7));
  expect(new Set(drawSample(claims, 500, 7)).size).toBe(100);
});

test.for([
  ["spread out", (index) => index % 10 === 3],
  ["all at the start", (index) => index < 30],
])("the interval holds a true 10% in at least 95 of 100 seeded samples, with failures %s", ([, isWrong]) => {
  const claims = makeClaims(300);
  const intervals = Array.from({ length: 100 }, (_, seed) => {
    const failures = drawSample(claims, 50, seed).filter(({ index }) => isWrong(index)).length;
    return findInterval({ claims: 300, sampled: 50, failures });
  });
  expect(intervals.filter(({ low, high }) => low <= 0.1 && high >= 0.1).length).toBeGreaterThanOrEqual(95);
});

test("of very many claims it is Clopper and Pearson's interval, and of a whole answer it is one point", () => {
  const many = (failures) => findInterval({ claims: 200_000, sampled: 50, failures });
  expect(many(5)).toEqual({ low: expect.closeTo(0.0333, 3), high: expect.closeTo(0.2181, 3) });
  expect(many(0)).toEqual({ low: 0, high: expect.closeTo(1 - 0.025 ** (1 / 50), 3) });
  expect(many(50)).toEqual({ low: expect.closeTo(0.025 ** (1 / 50), 3), high: 1 });
  expect(findInterval({ claims: 20, sampled: 20, failures: 2 })).toEqual({ low: 0.1, high: 0.1 });
});

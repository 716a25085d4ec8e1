import { expect, test } from "vitest";
import { findReachedLimit } from "./meter.ts";

const LIMITS = { max_model_calls: 10, max_total_tokens: 1000 };

test.for([
  [{ calls: 9, tokens: 999, cost: 1e6 }, {}, undefined],
  [{ calls: 10, tokens: 0, cost: 0 }, {}, "made 10 model calls, and limits.max_model_calls is 10"],
  [{ calls: 1, tokens: 1200, cost: 0 }, {}, "used 1,200 tokens, and limits.max_total_tokens is 1000"],
  [{ calls: 1, tokens: 1, cost: 0.1 + 0.2 }, { max_cost: 0.3 }, "cost 0.3, and limits.max_cost is 0.3"],
  [{ calls: 0, tokens: 0, cost: 0 }, { max_cost: 0 }, "cost 0, and limits.max_cost is 0"],
])("the totals %j under %j", ([totals, more, words]) => {
  expect(findReachedLimit(totals, { ...LIMITS, ...more })).toEqual(words && expect.stringContaining(words));
});

import { expect, test } from "vitest";
import { formatDuration } from "./format.ts";
import { skipIdleTime } from "./working-time.ts";

const spans = (...pairs) => pairs.map(([start, end]) => ({ start, end }));

test("the working clock keeps overlaps and drops the time in which nothing ran", () => {
  expect(skipIdleTime(spans([900, 905], [100, 120], [105, 110], [115, 125]))).toEqual(
    spans([0, 20], [5, 10], [15, 25], [25, 30]),
  );
});

test("a duration never shows sixty of a unit", () => {
  expect([0.04, 59.96, 119.6, 3599.7].map(formatDuration)).toEqual(["0.0 s", "1 min 0 s", "2 min 0 s", "1 h 0 min"]);
});

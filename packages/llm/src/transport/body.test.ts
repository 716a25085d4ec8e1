import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createBodyWriter } from "./body.ts";

test("each body is the JSON of its request, whatever came before it", () => {
  const item = fc.oneof(
    fc.constantFrom({ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1 }, { a: undefined }, [1], [1, 2], { 0: 1 }, undefined),
    fc.constantFrom(new Date(0), new Date(1)),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const body = fc.record({ model: item, messages: fc.array(item, { maxLength: 4 }) }, { requiredKeys: [] });
  fc.assert(
    fc.property(fc.array(body), (bodies) => {
      const write = createBodyWriter();
      for (const each of bodies) expect(Buffer.concat(write(each)).toString()).toBe(JSON.stringify(each));
    }),
    { seed: 1 },
  );
});

test("a long history that grows, changes in the middle and shrinks is written as it stands", () => {
  const write = createBodyWriter();
  const history = (length, changed = -1) => ({
    messages: Array.from({ length }, (_, index) => ({ content: index === changed ? "é" : `message ${index}` })),
  });
  for (const each of [history(31), history(32), history(33), history(100), history(100, 40), history(64), history(0)])
    expect(Buffer.concat(write(each)).toString()).toBe(JSON.stringify(each));
});

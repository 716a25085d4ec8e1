import { expect, test } from "vitest";
import { parseInputJson } from "./input-json.ts";

test.for(["0", "-0.0", "1.50", "15e-1", "1E3", "0.1", "9007199254740991", '"9007199254740993"'])(
  "%s is passed on",
  (text) => {
    expect(parseInputJson(text)).toEqual({ kind: "valid", value: JSON.parse(text) });
  },
);

test.for([
  ["9007199254740993", "(top level): 9007199254740993 would become 9007199254740992"],
  ['{ "a": [1, 1e400] }', "a[1]: 1e400 would become Infinity"],
  ['{ "a": { "b": 1e-400 } }', "a.b: 1e-400 would become 0"],
  [`[${"1e400,".repeat(11)}1e400]`, "and 2 more"],
  ["{", "not valid JSON"],
])("%s is refused", ([text, words]) => {
  expect(parseInputJson(text)).toEqual({ kind: "invalid", faults: [expect.stringContaining(words)] });
});

import { expect, test } from "vitest";
import { describeGaps } from "./gaps.ts";

const gap = (task, noun = "partial answer") => ({ task, gap: { noun, description: `Of ${task}.` } });

test.for([
  ["nothing incomplete", [{ task: "a" }], []],
  ["a gap of its own", [gap("root")], ["Of root."]],
  ["one below, and its own", [gap("root"), gap("a")], ["The answer rests on the partial answer a: Of a.", "Of root."]],
  [
    "several kinds below",
    [gap("a"), gap("b", "short list"), gap("c")],
    ["The answer rests on 2 partial answers. The first is a: Of a.", "The answer rests on the short list b: Of b."],
  ],
])("an answer with %s", ([, bases, sentences]) => {
  expect(describeGaps("root", bases)).toEqual(sentences);
});

import { expect, test } from "vitest";
import { nameJob } from "./name-job.ts";

test.for([
  ["june-2_a", /^job\+june-2_a$/],
  ["June", /^job\+June\+[\da-f]{16}$/],
  ["../a.b", /^job\+-a-b\+[\da-f]{16}$/],
  ["a".repeat(65), /^job\+a{40}\+[\da-f]{16}$/],
])("the key %s names its task", ([key, name]) => {
  expect(nameJob(key)).toMatch(name);
});

test.for([
  ["june", "June"],
  ["a b", "a/b"],
  ["a".repeat(65), "a".repeat(66)],
])("%s and %s get two folders, even where case is ignored", ([one, other]) => {
  expect(nameJob(one).toLowerCase()).not.toBe(nameJob(other).toLowerCase());
});

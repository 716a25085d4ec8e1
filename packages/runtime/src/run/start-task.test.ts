import { expect, test } from "vitest";
import { planTask } from "./start-task.ts";

const LIMITS = { max_depth: 3 };
const [root, deepest, job] = [
  { name: "root", depth: 1 },
  { name: "a.b", depth: 3 },
  { name: "job+x", depth: 1, dispatched: true },
];
const child = (by, id = "c") => ({ kind: "child", by, id, key: "k", awaited: true, summary: "" });
const review = (by) => ({ kind: "review", by, id: "review+1", key: "k" });

test.for([
  ["the root", { kind: "root" }, { name: "root", awaited: true }, "operator"],
  ["a child of the root", child(root), { name: "c", parent: "root", awaited: true }, "parent"],
  [
    "a review at the greatest depth",
    review(deepest),
    { name: "a.b.review+1", parent: "a.b", awaited: false },
    "parent",
  ],
  ["a job's review", review(job), { name: "job+x.review+1", parent: "job+x", awaited: false }, "parent"],
  [
    "the operator's job",
    { kind: "job", name: "job+y" },
    { name: "job+y", awaited: false, dispatched: true },
    "operator",
  ],
  [
    "a task's job",
    { kind: "job", name: "job+y", by: root, key: "k" },
    { name: "job+y", awaited: false, dispatched: true, sender: "root" },
    "parent",
  ],
])("%s is planned", ([, start, task, source]) => {
  expect(planTask(start, LIMITS)).toEqual({ task, cause: { source, key: start.key, summary: expect.any(String) } });
});

test.for([
  ["a child that is too deep", child(deepest), "limits.max_depth"],
  ["a child whose name fits no folder", child(root, "c".repeat(256)), "too long"],
  ["a job's child", child(job), "neither delegate nor dispatch"],
  ["a job's job", { kind: "job", name: "job+y", by: job, key: "k" }, "neither delegate nor dispatch"],
])("%s is refused", ([, start, words]) => {
  expect(() => planTask(start, LIMITS)).toThrow(words);
});

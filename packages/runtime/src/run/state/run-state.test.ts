import { expect, test } from "vitest";
import { pickHalted, pickStuck } from "./run-state.ts";

/** Makes tasks from their statuses by name. The task "a" is the root's child, and "a.b" is the child of that. */
function makeTasks(statuses) {
  const findParent = (name) => (name === "root" ? undefined : name.split(".").slice(0, -1).join(".") || "root");
  return Object.entries(statuses).map(([name, status]) => ({ name, status, parent: findParent(name), awaited: true }));
}

test.for([
  [{ root: "idling", a: "running" }, [], []],
  [{ root: "idling", a: "needs_input", b: "paused" }, ["a", "b"], []],
  [{ root: "idling", a: "cancelled", "a.b": "blocked" }, [], ["root"]],
  [{ root: "completed", a: "idling", "a.b": "blocked" }, [], []],
  [{ root: "idling", a: "idling", "a.b": "idling", c: "completed" }, [], ["a.b"]],
  [{ root: "crashed", a: "blocked" }, ["a"], ["root"]],
])("of %j, %j are halted and %j are stuck", ([statuses, halted, stuck]) => {
  const tasks = makeTasks(statuses);
  const found = pickHalted(tasks);
  expect([found, pickStuck(tasks[0], tasks, found)].map((list) => list.map(({ name }) => name))).toEqual([
    halted,
    stuck,
  ]);
});

import { call } from "@ancalagon/testing";
import * as v from "valibot";
import { expect, it } from "vitest";
import { look, newTask, runUntilKilled, submit, tool } from "../test/rig.ts";
import { defineTool, Refusal } from "./index.ts";

const readStatuses = (task) => task.lines("transcript").flatMap(({ blocks }) => blocks[0]?.status ?? []);
const refuse = () => ({ kind: "refuse", reason: "no" });
const failing = (error) => tool("look", () => Promise.reject(error), "none");
const strict = defineTool({ ...look, input: v.object({ path: v.string() }) });

it.each([
  ["does its work", { tools: [look] }, "ok"],
  ["throws", { tools: [failing(new Error("broken"))] }, "failed"],
  ["has its result refused by an after hook", { tools: [look], after: { look: [refuse] } }, "failed"],
  ["is refused by a before hook", { tools: [look], before: { look: [refuse] } }, "refused"],
  ["is unknown", {}, "not_run"],
  ["gets invalid arguments", { tools: [strict] }, "not_run"],
  ["is not on offer", { tools: [look], budget: { turns: 0 } }, "not_run"],
])("a tool that %s gets its status", async (_, role, status) => {
  const task = newTask(role, [call("look"), submit()]);
  await task.run();
  expect(readStatuses(task)[0]).toBe(status);
});

it.each(["Refused: ", "interrupted: ", "Not run: "])(
  "a tool's own refusal that starts with %j is failed",
  async (start) => {
    const task = newTask({ tools: [failing(new Refusal(`${start}by the server`))] }, [call("look"), submit()]);
    await task.run();
    expect([readStatuses(task)[0], task.results()[0]]).toEqual(["failed", `${start}by the server`]);
  },
);

it("a call that a crash cut short is interrupted, and the one after it is not run", async () => {
  let hasRun = false;
  const task = newTask({ tools: [tool("look", () => (hasRun = true), "none")] }, [
    [call("look"), call("look")],
    submit(),
  ]);
  await runUntilKilled(task, () => hasRun);
  await task.run();
  expect(readStatuses(task)).toEqual(["interrupted", "not_run", "ok"]);
});

it("a key is masked in a result once, even when it is a word of the mask", async () => {
  const task = newTask({ tools: [tool("look", () => "a key", "none")] }, [call("look"), submit()], {
    secrets: ["key"],
  });
  await task.run();
  expect(task.results()[0]).toBe("a [key withheld]");
});

import { rmSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, it } from "vitest";
import { newTask } from "../../test/rig.ts";

const ROLE = { profile: "Standing", tools: ["need_input"], wake_after_s: 5 };
const idle = call("idle");

it.each([
  ["a question", call("need_input", { question: "May I?" }), "needs_input"],
  ["an idle", idle, "idling"],
])("keeps %s whose outcome a crash left unwritten, and asks the model nothing more", async (_, reply, kind) => {
  const task = newTask(ROLE, [idle, reply]);
  await task.run();
  await task.run();
  rmSync(`${task.dir}/outcome-2.json`);
  expect([(await task.run()).kind, task.requests.length]).toEqual([kind, 2]);
});

it("wakes a task that fell asleep before its role had a timer", async () => {
  const task = newTask({ profile: "Standing" }, [idle, idle]);
  await task.run();
  await task.run();
  expect(task.requests).toHaveLength(1);
  await task.run({ role: ROLE });
  expect(task.lines("transcript").filter(({ wake }) => wake === "timer")).toHaveLength(1);
  expect(task.requests).toHaveLength(2);
});

import { PurePath } from "@ancalagon/fs";
import { assembleRole } from "@ancalagon/profiles";
import { scriptedModel } from "@ancalagon/testing";
import { expect, it } from "vitest";
import { newTask, submit } from "../test/rig.ts";
import { NO_BUS, NO_CHILDREN, runAttempt } from "./index.ts";

it("an answer that the reviewer does not approve is rejected, until that fails the task", async () => {
  const { dir, home, lines } = newTask({}, []);
  const reviews = [];
  const value = { approved: false, reason: "Wrong." };
  const outcome = await runAttempt({
    task: "root",
    agent: 1,
    origin: "operator",
    goal: "Find out.",
    input: undefined,
    dir: PurePath.of(dir),
    boundary: { base: PurePath.of(home), readRoots: [], writeRoots: [] },
    role: assembleRole({ profile: "Answering", review: { role: "critic", max_rejections: 2 } }).role,
    model: scriptedModel(() => submit()),
    bus: { ...NO_BUS, review: async (_, { task_id }) => void reviews.push(task_id) },
    children: {
      ...NO_CHILDREN,
      list: async () => reviews.map((task) => ({ task, status: "completed", collected: true, event: 1 })),
      collect: async (task) => [{ task, kind: "completed", summary: "", value }],
    },
  });
  const statuses = lines("transcript").flatMap(({ blocks }) => blocks[0].status ?? []);
  expect([statuses, outcome.kind]).toEqual([["rejected", "rejected"], "failed"]);
});

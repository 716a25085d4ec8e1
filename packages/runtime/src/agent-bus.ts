import {
  childName,
  Refusal,
  runFiles,
  taskFiles,
  writeJson,
  type AgentBus,
  type Cause,
  type Change,
  type NewTask,
  type Spec,
} from "@ancalagon/contracts";
import { SUBMIT, SUBMIT_AS_FILE } from "@ancalagon/tools";
import { childOf, type Self } from "./children.ts";
import { outlineOf } from "./roles.ts";
import type { Run } from "./run-folder.ts";
import { entryOf } from "./setting.ts";
import { answerTask, cancelTask, retryTask } from "./steer.ts";

/** A task's name is its folder's, which few file systems let be longer. */
const LONGEST_NAME = 255;

/** Adds a task to a run. Its spec is on disk before any supervisor can see it queued. */
export function createTask(run: Run, task: Omit<NewTask, "role">, spec: Spec, cause: Cause): Promise<Change> {
  const prepare = () => writeJson(run.host.fs, taskFiles(runFiles(run.dir).task(task.name)).spec, spec);
  return run.bus.create({ ...task, role: spec.role.name }, { ...cause, prepare });
}

/** What one task may ask of its run. */
export function agentBusOf(self: Self): AgentBus {
  const { run, setting, task } = self;
  const { roles, limits } = setting.config;
  const source = "parent";
  return {
    async delegate(roleName, { task_id, goal, input }, key) {
      const [config, name] = [entryOf(roles, roleName), childName(task.name, task_id)];
      if (!config) throw new Refusal(`There is no role ${roleName}.`);
      if (task.depth >= limits.max_depth) {
        throw new Refusal(`Tasks may nest only ${limits.max_depth} deep (limits.max_depth). Do this work yourself.`);
      }
      if (name.length > LONGEST_NAME) throw new Refusal("That task_id is too long at this depth. Use a shorter one.");
      const role = { name: roleName, ...config };
      const tools = (await outlineOf(setting, role))?.tools;
      // A child with no way to answer would hold its parent up for ever.
      const awaited = [SUBMIT, SUBMIT_AS_FILE].some((submit) => tools?.has(submit));
      const cause = { source, key, summary: "it was delegated" } as const;
      const change = await createTask(run, { name, parent: task.name, awaited }, { goal, input, role }, cause);
      if (change.kind === "refused") throw new Refusal(`You have used the task_id ${task_id} before. Choose another.`);
    },

    answer: async (id, answer, key) => answerTask(run, await childOf(self, id), answer, { source, key }),
    retry: async (id, key) => retryTask(run, await childOf(self, id), { source, key }),

    async cancel(id, key) {
      await cancelTask(run, await childOf(self, id), { source, key });
      // The parent knows what it did, so this is no news to it and leaves nothing to collect.
      const child = await childOf(self, id);
      if (child.status === "cancelled") await run.bus.collect([child.agent], key);
    },

    requireSupervisor: () => undefined,
  };
}

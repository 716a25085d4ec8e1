import {
  childName,
  Refusal,
  timestamp,
  UNFINISHED,
  Wake,
  WORKING,
  type AgentBus,
  type Spec,
} from "@ancalagon/contracts";
import { hasAlarm } from "@ancalagon/supervisor";
import { SUBMIT, SUBMIT_AS_FILE } from "@ancalagon/tools";
import * as v from "valibot";
import { childOf, type Self } from "./children.ts";
import { createTask, requireUndispatched } from "../run/start-task.ts";
import { submitJob } from "../steer/dispatch.ts";
import type { Setting } from "../host.ts";
import { outlineOf } from "../project/load-role.ts";
import { openTask } from "../project/secrets.ts";
import { entryOf } from "../project/project.ts";
import { answerTask, cancelTask, retryTask } from "../steer/steer.ts";

/** A task's name is its folder's, which few file systems let be longer. */
const LONGEST_NAME = 255;

function roleNamed({ setting }: Self, name: string): Spec["role"] {
  const config = entryOf(setting.config.roles, name);
  if (!config) throw new Refusal(`There is no role ${name}.`);
  return { name, ...config };
}

async function answers(setting: Setting, role: Spec["role"]): Promise<boolean> {
  const tools = (await outlineOf(setting, role))?.tools;
  return [SUBMIT, SUBMIT_AS_FILE].some((submit) => tools?.has(submit));
}

/** A task that owes an answer must not sleep on children that will never settle, when it expects nothing else. */
async function requireWaker(self: Self, wake = v.parse(Wake, {})): Promise<void> {
  const { run, setting, task } = self;
  const { bus } = run;
  const { working, news } = await bus.brood(task.name, 0);
  const role = (name: string) => entryOf(setting.config.roles, name);
  const after_s = role(task.role)?.wake_after_s;
  if (working || news || hasAlarm(openTask(run, task.name), { after_s, ...wake })) return;
  const standing = await bus.tasks({ parent: task.name, statuses: WORKING });
  if (standing.length === 0 || standing.some((child) => role(child.role)?.fitness)) return;
  const sent = await bus.tasks({ dispatched: true, statuses: UNFINISHED });
  if (sent.some(({ sender }) => sender === task.name)) return;

  if (!(await answers(setting, roleNamed(self, task.role)))) return;
  throw new Refusal(
    "Your remaining tasks are standing ones, which never settle. Do not wait for them: go on, or answer.",
  );
}

/** What one task may ask of its run. */
export function agentBusOf(self: Self): AgentBus {
  const { run, setting, task } = self;
  const { limits } = setting.config;
  const source = "parent";
  return {
    async delegate(roleName, { task_id, goal, input }, key) {
      requireUndispatched(task);
      const [role, name] = [roleNamed(self, roleName), childName(task.name, task_id)];
      if (task.depth >= limits.max_depth) {
        throw new Refusal(`Tasks may nest only ${limits.max_depth} deep (limits.max_depth). Do this work yourself.`);
      }
      if (name.length > LONGEST_NAME) throw new Refusal("That task_id is too long at this depth. Use a shorter one.");
      // A child with no way to answer would hold its parent up for ever.
      const awaited = await answers(setting, role);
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

    async review(role, { task_id, ...brief }, key) {
      const review = { name: childName(task.name, task_id), parent: task.name, awaited: false };
      const spec = { ...brief, role: roleNamed(self, role) };
      // Its name is one that no model can give, so if that is taken, this review has been started already.
      await createTask(run, review, spec, { source, key, summary: "an answer needs its review" });
    },

    async dispatch(role, job, key) {
      requireUndispatched(task);
      const { task: queued, isNew } = await submitJob(run, roleNamed(self, role), job, { sender: task.name, key });
      if (isNew) return `Accepted as ${queued.name}. Its result will come as a note.`;
      return `That key was used before, for ${queued.name}, so nothing new is started.`;
    },

    async exclusively(change) {
      let output: string | undefined;
      // The transaction is only a lock. Once the change is made, to report that the bus failed would have it made again.
      await run.bus
        .whileUnchanged(task, () => (output = change()))
        .catch((error: unknown) => {
          if (output === undefined) throw error;
        });
      if (output === undefined) throw new Refusal("Not done: your attempt has been ended.");
      return output;
    },

    watch(path, isWatched, effect) {
      openTask(run, task.name).watches.set(setting.base, path, isWatched, { effect, ts: timestamp(run.host.clock) });
    },
    requireWaker: (wake) => requireWaker(self, wake),
  };
}

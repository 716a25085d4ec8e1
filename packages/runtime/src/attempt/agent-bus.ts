import {
  Refusal,
  timestamp,
  UNFINISHED,
  Wake,
  WORKING,
  type AgentBus,
  type NamedRoleConfig,
} from "@ancalagon/contracts";
import { hasAlarm } from "@ancalagon/supervisor";
import { SUBMIT, SUBMIT_AS_FILE } from "@ancalagon/tools";
import * as v from "valibot";
import type { AttemptContext, Project } from "../contexts.ts";
import { findRole } from "../project/find-entry.ts";
import { loadBareRole } from "../project/load-role.ts";
import { startTask } from "../run/start-task.ts";
import { submitJob } from "../steer/dispatch.ts";
import { answerTask, cancelTask, retryTask } from "../steer/steer.ts";
import { findChild } from "./children.ts";

function requireRole({ config }: Project, name: string): NamedRoleConfig {
  const role = findRole(config, name);
  if (!role) throw new Refusal(`There is no role ${name}.`);
  return role;
}

async function canAnswer(project: Project, role: NamedRoleConfig): Promise<boolean> {
  const tools = (await loadBareRole(project, role))?.tools;
  return [SUBMIT, SUBMIT_AS_FILE].some((submit) => tools?.has(submit));
}

/** Refuses to let a task that owes an answer sleep on children that will never settle, when it expects nothing else. */
async function requireWaker({ run, task }: AttemptContext, wake = v.parse(Wake, {})): Promise<void> {
  const { bus, project, folder } = run;
  const { working, news } = await bus.summariseChildren(task.name, 0);
  const after_s = findRole(project.config, task.role)?.wake_after_s;
  if (working || news || hasAlarm(folder.task(task.name), { after_s, ...wake })) return;
  const standing = await bus.tasks({ parent: task.name, statuses: WORKING });
  if (standing.length === 0 || standing.some(({ role }) => findRole(project.config, role)?.fitness)) return;
  const sent = await bus.tasks({ dispatched: true, statuses: UNFINISHED });
  if (sent.some(({ sender }) => sender === task.name)) return;
  if (!(await canAnswer(project, requireRole(project, task.role)))) return;
  throw new Refusal(
    "Your remaining tasks are standing ones, which never settle. Do not wait for them: go on, or answer.",
  );
}

/** Returns what one task may ask of its run. */
export function createAgentBus(attempt: AttemptContext): AgentBus {
  const { run, task } = attempt;
  const { project, bus } = run;
  const source = "parent";
  const answering = new Map<string, Promise<boolean>>();
  return {
    async delegate(roleName, { task_id: id, goal, input }, key) {
      const role = requireRole(project, roleName);
      // A child with no way to answer would hold its parent up for ever.
      const answers = answering.get(roleName) ?? canAnswer(project, role);
      answering.set(roleName, answers);
      const awaited = await answers;
      const start = { kind: "child", by: task, key, id, awaited, summary: "it was delegated" } as const;
      await startTask(run, { goal, input, role }, start);
    },
    answer: async (id, answer, key) => answerTask(run, await findChild(attempt, id), answer, { source, key }),
    retry: async (id, key) => retryTask(run, await findChild(attempt, id), { source, key }),
    async cancel(id, key) {
      await cancelTask(run, await findChild(attempt, id), { source, key });
      // The parent knows what it did, so this is no news to it and leaves nothing to collect.
      const child = await findChild(attempt, id);
      if (child.status === "cancelled") await bus.collect([child.agent], key);
    },
    async review(role, { task_id: id, ...request }, key) {
      await startTask(run, { ...request, role: requireRole(project, role) }, { kind: "review", by: task, key, id });
    },
    async dispatch(role, job, key) {
      const { task: queued, isNew } = await submitJob(run, requireRole(project, role), job, { by: task, key });
      if (isNew) return `Accepted as ${queued.name}. Its result will come as a note.`;
      return `That key was used before, for ${queued.name}, so nothing new is started.`;
    },
    async exclusively(change) {
      let output: string | undefined;
      // The transaction is only a lock. Once the change is made, to report that the bus failed would have it made again.
      await bus
        .whileUnchanged(task, () => (output = change()))
        .catch((error: unknown) => {
          if (output === undefined) throw error;
        });
      if (output === undefined) throw new Refusal("Not done: your attempt has been ended.");
      return output;
    },
    watch(path, isWatched, effect) {
      run.folder.task(task.name).watches.set(project.base, path, isWatched, { effect, ts: timestamp(run.host.clock) });
    },
    requireWaker: (wake) => requireWaker(attempt, wake),
  };
}

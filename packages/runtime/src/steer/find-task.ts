import { suggestName, UsageError } from "@ancalagon/config";
import { shortName, type Status, type TaskState } from "@ancalagon/contracts";
import type { Run } from "../contexts.ts";
import { refuseUnstarted } from "../run/open-run.ts";
import { nameJob } from "./name-job.ts";

/** Returns the only one of `tasks`, if there is any. `which` finishes the sentence "More than one task …". */
function pickOnly(tasks: readonly TaskState[], which: string): TaskState | undefined {
  if (tasks.length <= 1) return tasks[0];
  throw new UsageError(`More than one task ${which}: ${tasks.map(({ name }) => name).join(", ")}. Choose with --task.`);
}

/** Returns the task with this name, or failing that the only one with this number, dispatch key, or task_id under any parent. */
export async function findTask({ bus, folder }: Run, nameOrNumber: string): Promise<TaskState> {
  const named = await bus.task(nameOrNumber);
  if (named) return named;
  const tasks = await bus.tasks();
  if (tasks.length === 0) refuseUnstarted(folder);
  const job = nameJob(nameOrNumber);
  const fits = ({ id, name }: TaskState) => [String(id), shortName(name)].includes(nameOrNumber) || name === job;
  const found = pickOnly(tasks.filter(fits), `goes by ${nameOrNumber}`);
  if (found) return found;
  const names = tasks.slice(0, 50).map(({ name }) => name);
  throw new UsageError(`This run has no task ${nameOrNumber}. ${suggestName(nameOrNumber, names)}`);
}

/** Returns the task that an agent was an attempt at. */
export async function findTaskOfAgent(run: Run, agent: number): Promise<TaskState> {
  const event = (await run.bus.eventsAfter(0)).find((candidate) => candidate.agent === agent);
  if (!event) throw new UsageError(`This run has no agent ${agent}. \`ancalagon status\` lists them.`);
  return findTask(run, event.task);
}

/** Returns the one task that a command could mean, when it names none. `which` finishes the sentence "No task …". */
export async function findOnlyTask({ bus }: Run, statuses: readonly Status[], which: string): Promise<TaskState> {
  const task = pickOnly(await bus.tasks({ statuses }), which);
  if (!task) throw new UsageError(`No task ${which}.`);
  return task;
}

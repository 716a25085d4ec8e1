import { suggestion, UsageError } from "@ancalagon/config";
import { shortName, type Status, type TaskState } from "@ancalagon/contracts";
import { commandFor } from "../commands.ts";
import { jobName } from "./dispatch.ts";
import type { Run } from "../run/open-run.ts";

/** The only one of `tasks`, if there is any. `which` finishes the sentence "More than one task …". */
function oneOf(tasks: readonly TaskState[], which: string): TaskState | undefined {
  if (tasks.length <= 1) return tasks[0];
  throw new UsageError(`More than one task ${which}: ${tasks.map(({ name }) => name).join(", ")}. Choose with --task.`);
}

/** The task with this name, or failing that the only one with this number, dispatch key, or task_id under any parent. */
export async function findTask({ bus, dir }: Run, nameOrNumber: string): Promise<TaskState> {
  const named = await bus.task(nameOrNumber);
  if (named) return named;
  const tasks = await bus.tasks();
  if (tasks.length === 0)
    throw new UsageError(`This run has not started yet. Start it with:\n  ${commandFor(dir, "run")}`);
  const job = jobName(nameOrNumber);
  const fits = ({ id, name }: TaskState) => [String(id), shortName(name)].includes(nameOrNumber) || name === job;
  const found = oneOf(tasks.filter(fits), `goes by ${nameOrNumber}`);
  if (found) return found;
  const names = tasks.slice(0, 50).map(({ name }) => name);
  throw new UsageError(`This run has no task ${nameOrNumber}. ${suggestion(nameOrNumber, names)}`);
}

/** The task that an agent was an attempt at. */
export async function taskOfAgent(run: Run, agent: number): Promise<TaskState> {
  const event = (await run.bus.eventsAfter(0)).find((candidate) => candidate.agent === agent);
  if (!event) throw new UsageError(`This run has no agent ${agent}. \`ancalagon status\` lists them.`);
  return findTask(run, event.task);
}

/** The one task that a command could mean, when it names none. `which` finishes the sentence "No task …". */
export async function onlyTask({ bus }: Run, statuses: readonly Status[], which: string): Promise<TaskState> {
  const task = oneOf(await bus.tasks({ statuses }), which);
  if (!task) throw new UsageError(`No task ${which}.`);
  return task;
}

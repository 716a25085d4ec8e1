import type { AgentEvent, Message } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { refuseIfTooDeep } from "./depth.ts";
import { statusOf, type RunStatus, type TaskStatus } from "./status.ts";

/** What a task was asked, and all that was said in it. */
export interface Conversation {
  readonly goal: string;
  readonly input?: unknown;
  readonly messages: readonly Message[];
}

/** A whole run, as data. */
export interface Trace extends RunStatus {
  readonly tasks: readonly (TaskStatus & Conversation)[];
  readonly events: readonly AgentEvent[];
}

/** Reads a run's status, with every task's conversation and every event. */
export async function traceOf(run: Run): Promise<Trace> {
  const status = await statusOf(run);
  const tasks = status.tasks.map((task) => {
    const { goal, input } = run.folder.task(task.name).spec.read();
    const conversation = { goal, input, messages: run.folder.task(task.name).transcript.read() };
    refuseIfTooDeep(run, `The input or the answer of ${task.name}`, conversation);
    return { ...task, ...conversation };
  });
  return { ...status, tasks, events: await run.bus.eventsAfter(0) };
}

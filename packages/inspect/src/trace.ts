import { readJson, runFiles, Spec, taskFiles, type AgentEvent, type Message } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { readTranscript } from "@ancalagon/transcript";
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

export function specOf({ host, dir }: Run, task: string): Spec {
  return readJson(host.fs, taskFiles(runFiles(dir).task(task)).spec, Spec);
}

export function messagesOf({ host, dir }: Run, task: string): readonly Message[] {
  return readTranscript(host.fs, runFiles(dir).task(task));
}

/** Reads a run's status, with every task's conversation and every event. */
export async function traceOf(run: Run): Promise<Trace> {
  const status = await statusOf(run);
  const tasks = status.tasks.map((task) => {
    const { goal, input } = specOf(run, task.name);
    const conversation = { goal, input, messages: messagesOf(run, task.name) };
    refuseIfTooDeep(run, `The input or the answer of ${task.name}`, conversation);
    return { ...task, ...conversation };
  });
  return { ...status, tasks, events: await run.bus.eventsAfter(0) };
}

import { ANSWERED, isAmong, type AgentEvent, type Message } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { refuseIfTooDeep } from "./depth.ts";
import { statusOf, type RunStatus, type TaskStatus } from "./status.ts";

/** A task with what it was asked, all that was said in it, and what it answered. */
export interface TracedTask extends TaskStatus {
  readonly goal: string;
  readonly input?: unknown;
  readonly messages: readonly Message[];
  readonly answer?: unknown;
}

/** A whole run, as data. */
export interface Trace extends RunStatus {
  readonly tasks: readonly TracedTask[];
  readonly events: readonly AgentEvent[];
}

export async function traceOf(run: Run): Promise<Trace> {
  const status = await statusOf(run);
  const tasks = status.tasks.map((task) => {
    const { spec, transcript, outcome } = run.folder.task(task.name);
    const { goal, input } = spec.read();
    const ending = isAmong(ANSWERED, task.status) ? outcome(task.agent).find() : undefined;
    const answer = ending && "value" in ending ? ending.value : undefined;
    const traced = { ...task, goal, input, messages: transcript.read(), answer };
    refuseIfTooDeep(run, `The input or the answer of ${task.name}`, traced);
    return traced;
  });
  return { ...status, tasks, events: await run.bus.eventsAfter(0) };
}

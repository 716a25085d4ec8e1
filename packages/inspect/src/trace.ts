import type { AgentEvent, Message } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { refuseIfTooDeep } from "./depth.ts";
import { statusOf, type RunStatus, type TaskStatus } from "./status.ts";

/** A task with what it was asked, and all that was said in it. */
interface TracedTask extends TaskStatus {
  readonly goal: string;
  readonly input?: unknown;
  readonly messages: readonly Message[];
}

/** A whole run, as data. */
export interface Trace extends RunStatus {
  readonly tasks: readonly TracedTask[];
  readonly events: readonly AgentEvent[];
}

export async function traceRun(run: Run): Promise<Trace> {
  const status = await statusOf(run);
  const tasks = status.tasks.map((task) => {
    const { spec, transcript } = run.folder.task(task.name);
    const { goal, input } = spec.read();
    const conversation = { goal, input, messages: transcript.read() };
    refuseIfTooDeep(run, `The input or the answer of ${task.name}`, conversation);
    return { ...task, ...conversation };
  });
  return { ...status, tasks, events: await run.bus.eventsAfter(0) };
}

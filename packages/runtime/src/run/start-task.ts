import {
  Refusal,
  runFiles,
  taskFiles,
  writeJson,
  type Cause,
  type Change,
  type NewTask,
  type Spec,
  type TaskState,
} from "@ancalagon/contracts";
import type { Run } from "./open-run.ts";

export function requireUndispatched(task: TaskState): void {
  if (task.dispatched) throw new Refusal("A dispatched task can neither delegate nor dispatch. Do this work yourself.");
}

/** Adds a task to a run. Its spec is on disk before any supervisor can see it queued. */
export async function createTask(run: Run, task: Omit<NewTask, "role">, spec: Spec, cause: Cause): Promise<Change> {
  // Whatever tool makes it. A review is never awaited.
  const parent = task.awaited && task.parent !== undefined ? await run.bus.task(task.parent) : undefined;
  if (parent) requireUndispatched(parent);
  const prepare = () => writeJson(run.host.fs, taskFiles(runFiles(run.dir).task(task.name)).spec, spec);
  return run.bus.create({ ...task, role: spec.role.name }, { ...cause, prepare });
}

import type { RunLimits } from "@ancalagon/config";
import {
  childName,
  formatStored,
  Refusal,
  ROOT,
  type Cause,
  type Change,
  type NewTask,
  type Spec,
  type TaskState,
} from "@ancalagon/contracts";
import { removeTree, type PurePath } from "@ancalagon/fs";
import type { Run } from "../contexts.ts";

/** A task's name is its folder's, which few file systems let be longer. */
const LONGEST_NAME = 255;

/** The task that starts another, and the key under which a start that is repeated after a crash counts once. */
interface Starter {
  readonly by: TaskState;
  readonly key: string;
}

/** How a task comes about. A child's `summary` says why, and a job that no task sends is the operator's. */
export type TaskStart =
  | { readonly kind: "root" }
  | ({ readonly kind: "child"; readonly id: string; readonly awaited: boolean; readonly summary: string } & Starter)
  | ({ readonly kind: "review"; readonly id: string } & Starter)
  | ({ readonly kind: "job"; readonly name: string } & Partial<Starter>);

/** Returns the row of a new task and the cause of its first event. Throws a `Refusal` if the task may not be started. */
export function planTask(start: TaskStart, { max_depth }: RunLimits): { task: Omit<NewTask, "role">; cause: Cause } {
  if (start.kind === "root") {
    const task = { name: ROOT, parent: undefined, awaited: true };
    return { task, cause: { source: "operator", summary: "the run was started" } };
  }
  if (start.by?.dispatched && start.kind !== "review") {
    throw new Refusal("A dispatched task can neither delegate nor dispatch. Do this work yourself.");
  }
  const cause = { source: start.by ? "parent" : "operator", key: start.key } as const;
  if (start.kind === "job") {
    const task = { name: start.name, parent: undefined, awaited: false, dispatched: true, sender: start.by?.name };
    return { task, cause: { ...cause, summary: "it was dispatched" } };
  }
  const task = { name: childName(start.by.name, start.id), parent: start.by.name, awaited: false };
  if (start.kind === "review") return { task, cause: { ...cause, summary: "an answer needs its review" } };
  if (start.by.depth >= max_depth) {
    throw new Refusal(`Tasks may nest only ${max_depth} deep (limits.max_depth). Do this work yourself.`);
  }
  if (task.name.length > LONGEST_NAME) throw new Refusal("That task_id is too long at this depth. Use a shorter one.");
  return { task: { ...task, awaited: start.awaited }, cause: { ...cause, summary: start.summary } };
}

/** Writes what it can of a task ahead. Returns the paths that must then be synced, and the function that adds the task. */
function draftTask({ bus, folder, stored }: Run, spec: Spec, start: TaskStart) {
  const { task, cause } = planTask(start, stored.config.limits);
  const { dir, spec: file } = folder.task(task.name);
  // Only its parent can start a child, so its spec can be synced before the bus is asked, and nobody else waits for that.
  const isAhead = task.parent !== undefined && !file.exists();
  if (isAhead) folder.fs.writeCopy(file.path, formatStored(spec));
  const prepare = isAhead ? undefined : () => file.write(spec);

  async function add(): Promise<Change> {
    const change = await bus.create({ ...task, role: spec.role.name }, { ...cause, prepare });
    // The refusal names another task, so none has this folder.
    if (isAhead && change.task.name !== task.name) removeTree(dir);
    if (change.kind === "refused" && start.kind === "child") {
      throw new Refusal(`You have used the task_id ${start.id} before. Choose another.`);
    }
    return change;
  }
  // A folder that is there already may have been made by a process that was killed before it synced anything.
  return { unsynced: [folder.paths.tasks, ...(isAhead ? [dir, file.path] : [])], add };
}

/** This settles when the latest start that an attempt asked for has had its sync. */
const latestStarts = new WeakMap<Run, Promise<unknown>>();

/** Syncs side by side with other starts, but returns after those that came first, so that tasks are added in the order of the calls. */
async function syncInTurn(run: Run, paths: readonly PurePath[]): Promise<void> {
  const synced = run.folder.fs.sync(paths);
  const turn = Promise.allSettled([latestStarts.get(run), synced]).then(() => undefined);
  latestStarts.set(run, turn);
  await turn;
  await synced;
}

/**
 * Adds a task to a run. Its spec is on disk before any supervisor can see it queued. A child's name must be new. The name
 * of any other task is one that no model can give, so if that is taken, the task has been started already.
 */
export async function startTask(run: Run, spec: Spec, start: TaskStart): Promise<Change> {
  const { unsynced, add } = draftTask(run, spec, start);
  await syncInTurn(run, unsynced);
  return add();
}

/** A task that is to be started. */
export interface TaskOrder {
  readonly spec: Spec;
  readonly start: TaskStart;
}

/** Does what `startTask` does for each of `tasks`, in order. They share their syncs and one transaction. */
export async function startTasks(run: Run, tasks: readonly TaskOrder[]): Promise<void> {
  const drafts = tasks.map(({ spec, start }) => draftTask(run, spec, start));
  await syncInTurn(
    run,
    drafts.flatMap(({ unsynced }) => unsynced),
  );
  await Promise.all(drafts.map(({ add }) => add()));
}

import { ANSWERED, isAmong, ROOT, type StoredOutcome } from "@ancalagon/contracts";
import type { RunFolder, TaskFolder } from "@ancalagon/store";

// A replay and a reuse have no bus to ask, so these go by a run's files alone.

/** Returns a look-up of each task's children by their folders' names. It lists the run once. */
export function indexChildren(folder: RunFolder): (parent: string) => readonly string[] {
  const findParent = (name: string) => (name.includes(".") ? name.slice(0, name.lastIndexOf(".")) : ROOT);
  const list = () => folder.listTasks().filter((name) => name !== ROOT);
  let children: ReadonlyMap<string, readonly string[]> | undefined;
  return (parent) => (children ??= Map.groupBy(list(), findParent)).get(parent) ?? [];
}

/** Returns the outcome in which a task answered, if it has, and the attempt that gave it. */
export function findAnswerOutcome(folder: TaskFolder): { agent: number; outcome: StoredOutcome } | undefined {
  const agent = folder.findLastAgent();
  const outcome = folder.outcome(agent).find();
  return outcome && isAmong(ANSWERED, outcome.kind) ? { agent, outcome } : undefined;
}

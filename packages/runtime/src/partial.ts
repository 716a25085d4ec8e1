import { isRecord, type TaskState } from "@ancalagon/contracts";
import { outcomeOf } from "./outcomes.ts";
import type { Run } from "./run-folder.ts";

/** Says what a task's answer leaves out. Undefined when the answer is whole, or when there is none. */
export function findCaveat(run: Run, task: TaskState): string | undefined {
  const outcome = outcomeOf(run, task);
  const value = "value" in outcome ? outcome.value : undefined;
  if (!isRecord(value)) return undefined;
  const isPartialFile = "file" in outcome && outcome.file !== undefined && value.status !== "complete";
  const isPartialWalk = value.complete === false && isRecord(value.coverage);
  return isPartialFile || isPartialWalk ? String(value.summary).replace(/^PARTIAL: /, "") : undefined;
}

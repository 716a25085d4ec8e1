import {
  isAmong,
  ROOT,
  type HeldCall,
  type Spent,
  type Status,
  type StoredOutcome,
  type TaskState,
} from "@ancalagon/contracts";
import { declareJson } from "@ancalagon/store";
import * as v from "valibot";
import type { Run } from "../../contexts.ts";

/** How a task's latest attempt ended: in its own words, or the supervisor's for one that left none. */
export type TaskOutcome = StoredOutcome | { readonly kind: Status; readonly summary: string; readonly spent?: Spent };

/** The endings that only an attempt's own outcome file gives. */
const OWN = ["completed", "exhausted", "failed", "needs_input", "idling", "blocked"] as const;

/** Returns the root's status. A run that has been made, and not yet started, has no root and counts as queued. */
export async function readRootStatus({ bus }: Run): Promise<Status> {
  return (await bus.task(ROOT))?.status ?? "queued";
}

export function readOutcome(run: Run, { name, agent, status, summary }: TaskState): TaskOutcome {
  const file = run.folder.task(name).outcome(agent);
  const isWritten = isAmong(OWN, status) || (status === "paused" && file.exists());
  return isWritten ? file.read() : { kind: status, summary };
}

/** Reads a task's answer, if it has one. For one that came as a file, that is the file's content. */
export function readAnswer(run: Run, task: TaskState): unknown {
  const outcome = readOutcome(run, task);
  const { fs, dir } = run.folder.task(task.name);
  if ("file" in outcome && outcome.file) return declareJson(fs, dir.join(outcome.file), { schema: v.unknown() }).read();
  return "value" in outcome ? outcome.value : undefined;
}

/** Reads the call that a blocked task waits on. */
export function readHeldCall(run: Run, task: TaskState): HeldCall | undefined {
  const outcome = readOutcome(run, task);
  return "call" in outcome ? outcome.call : undefined;
}

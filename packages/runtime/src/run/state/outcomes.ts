import { isAmong, StoredOutcome, type HeldCall, type Spent, type Status, type TaskState } from "@ancalagon/contracts";
import type { Run } from "../open-run.ts";
import { openTask } from "../../project/secrets.ts";

/** How a task's latest attempt ended: in its own words, or the supervisor's for one that left none. */
export type TaskOutcome = StoredOutcome | { readonly kind: Status; readonly summary: string; readonly spent?: Spent };

/** The endings that only an attempt's own outcome file gives. */
const OWN = ["completed", "exhausted", "failed", "needs_input", "idling", "blocked"] as const;

export function outcomeOf(run: Run, { name, agent, status, summary }: TaskState): TaskOutcome {
  const file = openTask(run, name).outcome(agent);
  const isWritten = isAmong(OWN, status) || (status === "paused" && file.exists());
  return isWritten ? file.read() : { kind: status, summary };
}

/** The call that a blocked task waits on. */
export function heldCallOf(run: Run, task: TaskState): HeldCall | undefined {
  const outcome = outcomeOf(run, task);
  return "call" in outcome ? outcome.call : undefined;
}

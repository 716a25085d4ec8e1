import { textIn, type Clock, type HeldCall } from "@ancalagon/contracts";
import { maskWords, type TaskFolder } from "@ancalagon/store";
import { DECISIONS, openLedger, type Decision } from "./ledger.ts";

/** A task that has no live attempt, and so may be written to from outside. */
export interface RestingTask {
  readonly folder: TaskFolder;
  readonly clock: Clock;
  /** Its latest attempt. */
  readonly agent: number;
}

/** Appends the answer to a task's question. Giving the same answer again, after a crash, adds nothing. */
export function appendAnswer(task: RestingTask, text: string, origin: "operator" | "parent"): void {
  const transcript = task.folder.transcript.open(task);
  const last = transcript.messages.at(-1);
  if (last?.role === "user" && textIn(last) === maskWords(task.folder.secrets, text)) return;
  transcript.append({ role: "user", origin, blocks: [{ kind: "text", text }] });
}

/** Records a person's decision on a held call. False when it is not a decision on that kind of hold. */
export function recordDecision(task: RestingTask, call: HeldCall, decision: Decision, reason?: string): boolean {
  if (!DECISIONS[call.why].includes(decision)) return false;
  openLedger(task.folder, task.clock).write({ kind: decision, effect: call.effect, reason });
  return true;
}

import { randomUUID } from "node:crypto";
import { HeldCall, LedgerEntry, timestamp, type Clock } from "@ancalagon/contracts";
import type { TaskFolder } from "@ancalagon/store";

/** What a person can say of a held call. */
export type Decision = "happened" | "not_happened" | "approved" | "denied";

/** These are the decisions that settle a call held for each reason. */
const DECISIONS: Readonly<Record<HeldCall["why"], readonly Decision[]>> = {
  unknown_effect: ["happened", "not_happened"],
  approval: ["approved", "denied"],
};

type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, "ts"> : never;

/** The ledger says what was about to happen in a task, before it did. The transcript says how it turned out. */
export type Ledger = ReturnType<typeof openLedger>;

export function openLedger(folder: TaskFolder, clock: Clock) {
  const journal = folder.ledger.open();
  const write = (entry: Unstamped<LedgerEntry>) => journal.append({ ...entry, ts: timestamp(clock) });
  const findTurn = (number: number) =>
    journal.records.filter((entry) => entry.kind === "turn").findLast((entry) => entry.number === number);
  return {
    write,
    /** A turn has an entry from when it is first asked for. */
    findTurn,
    /** Returns the id of the task's `number`th turn, which is made and synced on first use. */
    ensureTurnId(number: number): string {
      const known = findTurn(number);
      const id = known?.id ?? randomUUID();
      if (!known) write({ kind: "turn", id, number });
      return id;
    },
    /** Returns all that is recorded of one call, oldest first. */
    readHistory: (effect: string) =>
      journal.records.filter((entry) => entry.kind !== "turn" && entry.effect === effect),
  };
}

/** A task that has no live attempt, and so may be written to from outside. `agent` is its latest attempt. */
export interface RestingTask {
  readonly folder: TaskFolder;
  readonly clock: Clock;
  readonly agent: number;
}

/** Records a person's decision on a held call. Returns false when it is not a decision on that kind of hold. */
export function recordDecision(task: RestingTask, call: HeldCall, decision: Decision, reason?: string): boolean {
  if (!DECISIONS[call.why].includes(decision)) return false;
  openLedger(task.folder, task.clock).write({ kind: decision, effect: call.effect, reason });
  return true;
}

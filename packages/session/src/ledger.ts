import { randomUUID } from "node:crypto";
import { HeldCall, LedgerEntry, timestamp, type Clock } from "@ancalagon/contracts";
import type { Durability } from "@ancalagon/fs";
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
  const write = (entry: Unstamped<LedgerEntry>, when?: Durability) =>
    journal.append({ ...entry, ts: timestamp(clock) }, when);
  const turns = new Map(journal.records.flatMap((entry) => (entry.kind === "turn" ? [[entry.number, entry.id]] : [])));
  return {
    write,
    /** A turn has an entry from when it is first asked for. */
    hasTurn: (number: number) => turns.has(number),
    /** Returns the id of the task's `number`th turn, which is made on first use. A reply holds its turn's id, so that needs no sync. */
    ensureTurnId(number: number, when?: Durability): string {
      const id = turns.get(number) ?? randomUUID();
      if (!turns.has(number)) write({ kind: "turn", id, number }, when);
      turns.set(number, id);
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

import { randomUUID } from "node:crypto";
import { LedgerEntry, timestamp, type Clock, type HeldCall } from "@ancalagon/contracts";
import type { TaskFolder } from "@ancalagon/store";

/** What a person can say of a held call. */
export type Decision = "happened" | "not_happened" | "approved" | "denied";

type EffectEntry = Exclude<LedgerEntry, { kind: "turn" }>;
type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, "ts"> : never;

/** What was about to happen in a task, written before it did. The transcript says how it turned out. */
export interface Ledger {
  /** The id of the task's `number`th turn, made and synced on first use. */
  turnId(number: number): string;
  /** Whether that turn has been given its id, which is to say that it has been asked for. */
  hasTurn(number: number): boolean;
  /** Everything recorded of one call, oldest first. */
  history(effect: string): readonly EffectEntry[];
  write(entry: Unstamped<EffectEntry>): void;
}

export function openLedger(folder: TaskFolder, clock: Clock): Ledger {
  const journal = folder.ledger.open();
  const findTurn = (number: number) =>
    journal.records.findLast((entry) => entry.kind === "turn" && entry.number === number);
  return {
    hasTurn: (number) => findTurn(number) !== undefined,
    turnId(number) {
      const known = findTurn(number);
      if (known?.kind === "turn") return known.id;
      const id = randomUUID();
      journal.append({ kind: "turn", id, number, ts: timestamp(clock) });
      return id;
    },
    history: (effect) =>
      journal.records.filter((entry) => entry.kind !== "turn").filter((entry) => entry.effect === effect),
    write: (entry) => journal.append({ ...entry, ts: timestamp(clock) }),
  };
}

/** The id of the call at `index` in a turn's reply. */
export function effectId(turn: string, index: number): string {
  return `${turn}-${index + 1}`;
}

/** The decisions that settle a call held for each reason. */
export const DECISIONS: Readonly<Record<HeldCall["why"], readonly Decision[]>> = {
  unknown_effect: ["happened", "not_happened"],
  approval: ["approved", "denied"],
};

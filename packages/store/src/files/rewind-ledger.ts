import { LedgerEntry } from "@ancalagon/contracts";
import type { TaskCut } from "../task-cut.ts";

/** A fork is told what its source went on to learn of a call, so that it repeats no effect. */
function passOn(effect: string, history: readonly LedgerEntry[], cut: TaskCut): readonly LedgerEntry[] {
  const [call, last] = [cut.calls.get(effect) ?? "made later", history.at(-1)];
  if (call === "settled") return history;
  // Permission to make a call is not passed on, since the source may use it.
  if (call === "made later" || last?.kind === "approved" || last?.kind === "not_happened") return [];
  if (call === "open" || last?.kind !== "intent") return history;
  return [...history, { kind: "happened", effect, reason: "it ran in the source of this fork", ts: last.ts }];
}

/** Returns the entries of a ledger as they were at a cut. */
export function rewindLedger(entries: readonly LedgerEntry[], cut: TaskCut): readonly LedgerEntry[] {
  // A replay keeps the ids of later turns, so that each call gets its recorded id again.
  if (cut.purpose === "replay") return entries.filter(({ kind, ts }) => kind === "turn" || ts <= cut.moment);

  // A function's calls leave no reply, and it needs their turn's id to know its children again.
  const isKept = (id: string) => cut.turns.has(id) || cut.keys.some((key) => key.startsWith(id));
  const turns = entries.filter((entry) => entry.kind === "turn" && isKept(entry.id));
  const ofCalls = entries.filter((entry) => entry.kind !== "turn");
  const histories = Map.groupBy(ofCalls, ({ effect }) => effect);
  return [...turns, ...[...histories].flatMap(([effect, history]) => passOn(effect, history, cut))];
}

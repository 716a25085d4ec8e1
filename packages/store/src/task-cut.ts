/** Where a model's call stood at a cut. "settled later" had been made, and got its result after the cut. */
export type CallAtCut = "settled" | "settled later" | "open" | "made later";

/** A moment in a task's past, described by what had happened by then. */
export interface TaskCut {
  /** A fork goes on from the cut by itself, and a replay takes the recorded steps again. */
  readonly purpose: "fork" | "replay";
  readonly moment: string;
  /** How many messages the transcript held, and the time of the last. */
  readonly messages: number;
  readonly lastMessageAt: string;
  /** How many notes the task had read. */
  readonly notes: number;
  readonly attempts: ReadonlyMap<number, "live" | "ended">;
  /** Every call in the whole transcript, by its effect id. */
  readonly calls: ReadonlyMap<string, CallAtCut>;
  /** The ids of the turns that had their replies. */
  readonly turns: ReadonlySet<string>;
  /** The keys under which the task had changed its children. */
  readonly keys: readonly string[];
  /** The task ids of the children whose answers it had collected. */
  readonly collected: ReadonlySet<string>;
}

/** Returns whether an attempt had ended by the cut. */
export function hadEnded(agent: number, cut: TaskCut): boolean {
  return cut.attempts.get(agent) === "ended";
}

/** Returns whether a record of an attempt's was written before the cut. Times can tie, so they decide only for a live one. */
export function wasWritten({ agent, ts }: { readonly agent: number; readonly ts: string }, cut: TaskCut): boolean {
  return hadEnded(agent, cut) || (cut.attempts.has(agent) && ts <= cut.lastMessageAt);
}

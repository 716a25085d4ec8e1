import { setImmediate } from "node:timers/promises";
import type { Child, Clock, Ending } from "@ancalagon/contracts";
import { makeIdleEnding } from "@ancalagon/tools";

/** A branch must wait until any or all of the children, as it has `seen` them, have moved on. */
interface BranchWait {
  readonly kind: "wait";
  readonly until: "any" | "all";
  readonly seen: readonly Child[];
}

type LookResult<T> = { readonly kind: "found"; readonly value: T } | BranchWait;

/** A waiting branch looks again this often, while others keep the attempt going. */
const LOOK_MS = 500;

/** Returns the ending that serves every waiting branch. An event that any one of them has not seen wakes the task. */
function combineWaits(waits: readonly BranchWait[]): Ending {
  const until = waits.some((wait) => wait.until === "any") ? "any" : "all";
  const findLastEvent = ({ seen }: BranchWait) => seen.reduce((latest, child) => Math.max(latest, child.event), 0);
  const seenByAll = waits.reduce((least, wait) => Math.min(least, findLastEvent(wait)), Infinity);
  return makeIdleEnding(waits.at(-1)?.seen ?? [], until, seenByAll);
}

/** Follows a function's concurrent branches, such as those of a `Promise.all`, and calls `end` when none can go on. */
export function openBranches(clock: Clock, end: (ending: Ending) => void) {
  const waits = new Set<BranchWait>();
  const ended = new AbortController();
  let busy = 0;
  let pause: Promise<void> | undefined;

  async function endIfStuck(): Promise<void> {
    // A branch that has just been served must first get to its next step.
    await setImmediate();
    if (busy > 0 || waits.size === 0 || ended.signal.aborted) return;
    end(combineWaits([...waits]));
    ended.abort();
  }

  /** The attempt does not end during `work`, and `work` does not start after it has. */
  async function during<T>(work: () => Promise<T>): Promise<T> {
    if (ended.signal.aborted) return new Promise<never>(() => undefined);
    busy++;
    try {
      return await work();
    } finally {
      if (--busy === 0) void endIfStuck();
    }
  }

  /** Returns what `look` finds. It never settles if the attempt ends first, so that no `catch` can resume the function. */
  async function waitFor<T>(look: () => Promise<LookResult<T>>): Promise<T> {
    for (;;) {
      const result = await during(look);
      if (result.kind === "found") return result.value;
      waits.add(result);
      await (pause ??= clock.sleep(LOOK_MS, ended.signal).finally(() => (pause = undefined)));
      waits.delete(result);
    }
  }

  return { during, waitFor };
}

import { setImmediate } from "node:timers/promises";
import type { Child, Clock, Ending } from "@ancalagon/contracts";
import { idling } from "@ancalagon/tools";

/** What a branch must wait for, and the children as it saw them. */
export interface Wait {
  readonly until: "any" | "all";
  readonly seen: readonly Child[];
}

/** The concurrent branches of a function, such as those of a `Promise.all`. The attempt ends when none can go on. */
export interface Branches {
  /** The attempt does not end during `work`, and `work` does not start after it has. */
  during<T>(work: () => Promise<T>): Promise<T>;
  /** Gives what `look` finds. Never settles if the attempt ends first, so that no `catch` can resume the function. */
  waitFor<T>(look: () => Promise<{ readonly found: T } | Wait>): Promise<T>;
}

/** How often a waiting branch looks again while others keep the attempt going. */
const LOOK_MS = 500;

const newsIn = ({ seen }: Wait) => seen.reduce((latest, child) => Math.max(latest, child.event), 0);

/** Whatever any branch has not seen is news. */
function endingOf(waits: readonly Wait[]): Ending {
  const until = waits.some((wait) => wait.until === "any") ? "any" : "all";
  const newsThrough = waits.reduce((least, wait) => Math.min(least, newsIn(wait)), Infinity);
  return idling(waits.at(-1)?.seen ?? [], until, newsThrough);
}

export function openBranches(clock: Clock, end: (ending: Ending) => void): Branches {
  const waits = new Set<Wait>();
  const ended = new AbortController();
  let busy = 0;

  async function endIfStuck(): Promise<void> {
    // A branch that has just been served must first get to its next step.
    await setImmediate();
    if (busy > 0 || waits.size === 0 || ended.signal.aborted) return;
    end(endingOf([...waits]));
    ended.abort();
  }

  async function during<T>(work: () => Promise<T>): Promise<T> {
    if (ended.signal.aborted) return new Promise<never>(() => undefined);
    busy++;
    try {
      return await work();
    } finally {
      if (--busy === 0) void endIfStuck();
    }
  }

  let pause: Promise<void> | undefined;
  return {
    during,
    async waitFor(look) {
      for (;;) {
        const result = await during(look);
        if ("found" in result) return result.found;
        waits.add(result);
        await (pause ??= clock.sleep(LOOK_MS, ended.signal).finally(() => (pause = undefined)));
        waits.delete(result);
      }
    },
  };
}

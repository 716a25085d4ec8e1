import { setTimeout } from "node:timers/promises";

/** Time, as a port. */
export interface Clock {
  /** Returns the milliseconds since 1970. */
  now(): number;
  /** Resolves after `ms`, or as soon as `signal` aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** The machine's own time. */
export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) =>
    setTimeout(ms, undefined, { signal }).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
    }),
};

/** Returns the time as stored records give it. */
export function timestamp(clock: Clock): string {
  return new Date(clock.now()).toISOString();
}

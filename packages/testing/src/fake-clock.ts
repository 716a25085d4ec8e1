import type { Clock } from "@ancalagon/contracts";

/** A clock that moves only when told to. */
export interface FakeClock extends Clock {
  /** Moves time on, and wakes every sleeper whose time has come, earliest first. */
  advance(ms: number): void;
}

/** A clock stopped at `start`, in milliseconds since 1970. */
export function fakeClock(start = Date.UTC(2026, 0, 1)): FakeClock {
  let now = start;
  const sleepers = new Set<{ readonly until: number; readonly wake: () => void }>();
  return {
    now: () => now,
    sleep(ms, signal) {
      if (ms <= 0 || signal?.aborted) return Promise.resolve();
      return new Promise((resolve) => {
        const wake = () => {
          sleepers.delete(sleeper);
          signal?.removeEventListener("abort", wake);
          resolve();
        };
        const sleeper = { until: now + ms, wake };
        sleepers.add(sleeper);
        signal?.addEventListener("abort", wake);
      });
    },
    advance(ms) {
      now += ms;
      const due = [...sleepers].filter(({ until }) => until <= now);
      for (const { wake } of due.toSorted((a, b) => a.until - b.until)) wake();
    },
  };
}

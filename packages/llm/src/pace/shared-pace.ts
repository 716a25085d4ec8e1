import type { Clock, Pace } from "@ancalagon/contracts";

/** Holds the pace that all callers of one model keep to. There is none until the server first pushes back. */
export interface SharedPace {
  read(): Pace | undefined;
  /** Replaces the pace with what `change` makes of it, while no other caller does. */
  update(change: (pace: Pace | undefined) => Pace | undefined): Promise<void>;
}

/** A pace holds times, so it is shared only by those who have the same clock. */
const pacesByClock = new WeakMap<Clock, Map<string, Pace | undefined>>();

/** Returns the pace of `limit` that the callers in this process share. */
export function sharePaceInMemory(clock: Clock, limit: string): SharedPace {
  const paces = pacesByClock.get(clock) ?? new Map<string, Pace | undefined>();
  pacesByClock.set(clock, paces);
  return {
    read: () => paces.get(limit),
    update(change) {
      paces.set(limit, change(paces.get(limit)));
      return Promise.resolve();
    },
  };
}

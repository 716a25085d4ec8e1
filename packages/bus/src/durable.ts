import type { Bus, TaskState } from "@ancalagon/contracts";

/**
 * Wraps a bus whose commits are not synced, so that it gives out nothing about a task that a loss of power could take back.
 * Other processes see a commit before its maker has synced it, so a read may have to sync too. `sync` covers every commit so far.
 *
 * Model calls and progress are left to the next sync, since the transcripts can restore the one and nothing rests on the other.
 */
export function syncTaskChanges<Unsynced extends Bus>(bus: Unsynced, sync: () => Promise<void>): Unsynced {
  /** Every event up to this one is on disk. */
  let safe = 0;
  let pending: { readonly through: number; readonly done: Promise<void> } | undefined;

  async function syncThrough(event: number): Promise<void> {
    if (event <= safe) return;
    const own = pending && event <= pending.through ? pending : (pending = { through: event, done: sync() });
    try {
      await own.done;
      safe = Math.max(safe, own.through);
    } finally {
      if (pending === own) pending = undefined;
    }
  }

  /** Wraps a method whose result shows the events up to the one that `findLast` returns. */
  function showing<Args extends unknown[], Result>(
    method: (...args: Args) => Promise<Result>,
    findLast: (result: Result) => number | undefined,
  ) {
    return async (...args: Args) => {
      const result = await method(...args);
      await syncThrough(findLast(result) ?? 0);
      return result;
    };
  }

  /** Wraps a method whose result does not show what it changed. */
  function changing<Args extends unknown[]>(method: (...args: Args) => Promise<void>) {
    return (...args: Args) => method(...args).then(sync);
  }

  const findLatest = (tasks: readonly TaskState[]) => tasks.reduce((last, { event }) => Math.max(last, event), 0);
  return {
    ...bus,
    create: showing(bus.create.bind(bus), ({ task }) => task.event),
    enqueue: showing(bus.enqueue.bind(bus), ({ task }) => task.event),
    record: showing(bus.record.bind(bus), ({ task }) => task.event),
    claim: showing(bus.claim.bind(bus), findLatest),
    cancel: showing(bus.cancel.bind(bus), findLatest),
    task: showing(bus.task.bind(bus), (task) => task?.event),
    tasks: showing(bus.tasks.bind(bus), findLatest),
    eventsAfter: showing(bus.eventsAfter.bind(bus), (events) => events.at(-1)?.id),
    collect: changing(bus.collect.bind(bus)),
    setHeld: changing(bus.setHeld.bind(bus)),
    setPaused: changing(bus.setPaused.bind(bus)),
  };
}

import type { Lease, StoredBus } from "@ancalagon/bus";

/** A lease, and when by this process's clock it was first seen as it is. No two machines' clocks are ever compared. */
interface SeenLease extends Lease {
  readonly since: number;
}

/** One reading serves a whole tick of the supervisor. */
const FRESH_MS = 10;

/** Watches the leases on one run's bus for the supervisor, and ends those that are not renewed. */
export function createLeaseMonitor(bus: StoredBus) {
  let open = new Map<number, SeenLease>();
  let readAt = -Infinity;

  async function read(): Promise<void> {
    const leases = await bus.leases.open();
    readAt = performance.now();
    const stamp = (lease: Lease): SeenLease => {
      const before = open.get(lease.agent);
      return { ...lease, since: before?.host === lease.host && before.age_ms === lease.age_ms ? before.since : readAt };
    };
    open = new Map(leases.map((lease) => [lease.agent, stamp(lease)]));
  }

  return {
    bus,
    close: () => bus.close(),

    async offer(agent: number): Promise<void> {
      await bus.leases.offer(agent);
      readAt = -Infinity;
    },

    /** Returns an attempt's lease, unless that has ended. It first ends one that has stood still for `leaseMs`. */
    async find(agent: number, leaseMs: number): Promise<SeenLease | undefined> {
      if (performance.now() - readAt >= FRESH_MS) await read();
      const lease = open.get(agent);
      if (!lease || lease.state === "offered" || readAt - lease.since < leaseMs) return lease;
      await bus.leases.expire(lease, `its host ${lease.host} was not heard from for ${leaseMs / 1000} s`);
      await read();
      return open.get(agent);
    },
  };
}

export type LeaseMonitor = ReturnType<typeof createLeaseMonitor>;

import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { BusError, type Leases } from "@ancalagon/bus";
import { PurePath } from "@ancalagon/fs";
import type { Host } from "@ancalagon/runtime";
import type { QueuedAttempt } from "./redis.ts";

/** An agent host gives up after this share of a lease, so that its worker has stopped before it is called crashed. */
const USABLE_SHARE = 0.8;

/** Renewing is also how an agent host hears that it must kill a worker, so it happens at least this often. */
const MOST_RENEWAL_MS = 1000;
const RENEWALS_A_LEASE = 8;

export type LeaseHolder = ReturnType<typeof createLeaseHolder>;

/** Makes an agent host's side of one lease. Call it before taking the lease, so that it runs out here first. */
export function createLeaseHolder({ fs, clock }: Host, leases: Leases, { agent, leaseMs }: QueuedAttempt) {
  /** The worker reads here until when it may work. */
  const file = PurePath.of(tmpdir()).join(`ancalagon-lease-${randomUUID()}`);
  const [begun, released] = [performance.now(), new AbortController()];
  let until = clock.now() + leaseMs * USABLE_SHARE;
  const hasLapsed = () => clock.now() >= until;
  const isOver = () => released.signal.aborted || hasLapsed();

  async function awaitLapse(): Promise<void> {
    while (!isOver()) await clock.sleep(until - clock.now(), released.signal);
  }

  async function renew(): Promise<void> {
    for (;;) {
      await clock.sleep(Math.min(leaseMs / RENEWALS_A_LEASE, MOST_RENEWAL_MS), released.signal);
      if (isOver()) return;
      const asked = clock.now();
      try {
        if (!(await leases.renew(agent, Math.round(performance.now() - begun))) || isOver()) return;
        until = asked + leaseMs * USABLE_SHARE;
        fs.write(file, String(until));
      } catch (error) {
        // The database may be back before the lease runs out.
        if (!(error instanceof BusError)) throw error;
      }
    }
  }

  return {
    file,
    hasLapsed,
    /** Keeps the lease, and resolves when it is revoked, has lapsed or is released. */
    keep(): Promise<void> {
      fs.write(file, String(until));
      // A renewal may hang, so the time is watched apart from it.
      return Promise.race([renew(), awaitLapse()]);
    },
    release(): void {
      released.abort();
      if (fs.stat(file).kind === "file") fs.remove(file);
    },
  };
}

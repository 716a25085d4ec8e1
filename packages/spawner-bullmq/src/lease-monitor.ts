import type { Lease, Leases } from "@ancalagon/bus";

/** A lease, and when by this process's clock it was first seen as it is. No two machines' clocks are ever compared. */
export interface Sighting {
  readonly lease: Lease;
  readonly since: number;
}

/** One reading serves a whole tick of the supervisor. */
const FRESH_MS = 10;

/** Watches the leases of one run, and ends those that are not renewed. */
export class Lookout {
  readonly #leases: Leases;
  #open = new Map<number, Sighting>();
  #readAt = -Infinity;

  constructor(leases: Leases) {
    this.#leases = leases;
  }

  async offer(agent: number): Promise<void> {
    await this.#leases.offer(agent);
    this.#readAt = -Infinity;
  }

  /** The attempt's lease, unless that has ended. One that has stood still for `leaseMs` is ended here. */
  async find(agent: number, leaseMs: number): Promise<Sighting | undefined> {
    if (performance.now() - this.#readAt >= FRESH_MS) await this.#read();
    const seen = this.#open.get(agent);
    if (!seen || seen.lease.state === "offered" || this.#readAt - seen.since < leaseMs) return seen;
    await this.#leases.expire(seen.lease, `its host ${seen.lease.host} was not heard from for ${leaseMs / 1000} s`);
    await this.#read();
    return this.#open.get(agent);
  }

  async #read(): Promise<void> {
    const open = await this.#leases.open();
    const now = performance.now();
    const sight = (lease: Lease): [number, Sighting] => {
      const before = this.#open.get(lease.agent);
      const isSame = before?.lease.host === lease.host && before.lease.age_ms === lease.age_ms;
      return [lease.agent, { lease, since: isSame ? before.since : now }];
    };
    this.#open = new Map(open.map(sight));
    this.#readAt = now;
  }
}

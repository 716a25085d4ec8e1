import type { Db, Tables } from "./schema.ts";

/** A host's right to run one attempt. It is offered, held by one host at most, perhaps revoked, and then ended for good. */
export type Lease = Readonly<Tables["leases"]>;

/** Each method is one statement outside the run's transactions, so that a writer that freezes costs nobody else a lease. */
export interface Leases {
  offer(agent: number): Promise<void>;
  /** Returns true to the first host that asks, and to no other. */
  take(agent: number, host: string): Promise<boolean>;
  /** The holder shows that it is alive by storing a greater age. Returns false once the lease is no longer held. */
  renew(agent: number, ageMs: number): Promise<boolean>;
  /** Ends an offer, or asks the holder to stop. */
  revoke(agent: number): Promise<void>;
  /** The holder calls this once the attempt's processes are gone. */
  end(agent: number, why?: string): Promise<void>;
  /** Ends a lease, unless it has been renewed since it was read. */
  expire(lease: Lease, why: string): Promise<void>;
  of(agent: number): Promise<Lease | undefined>;
  /** Lists the leases that have not ended. */
  open(): Promise<readonly Lease[]>;
}

const OPEN = ["offered", "held", "revoked"] as const;

export function createLeases(db: Db): Leases {
  async function change(
    agent: number,
    from: readonly Lease["state"][],
    to: Partial<Lease>,
    given: Partial<Lease> = {},
  ) {
    const { numUpdatedRows } = await db
      .updateTable("leases")
      .set(to)
      .where((is) => is.and({ agent, ...given }))
      .where("state", "in", from)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n;
  }

  return {
    async offer(agent) {
      await db.insertInto("leases").values({ agent, state: "offered", age_ms: 0 }).execute();
    },
    take: (agent, host) => change(agent, ["offered"], { state: "held", host }),
    renew: (agent, age_ms) => change(agent, ["held"], { age_ms }),
    async revoke(agent) {
      if (!(await change(agent, ["offered"], { state: "ended" }))) await change(agent, ["held"], { state: "revoked" });
    },
    async end(agent, why) {
      await change(agent, OPEN, { state: "ended", why });
    },
    async expire({ agent, age_ms }, why) {
      await change(agent, OPEN, { state: "ended", why }, { age_ms });
    },
    of: (agent) => db.selectFrom("leases").selectAll().where("agent", "=", agent).executeTakeFirst(),
    open: () => db.selectFrom("leases").selectAll().where("state", "in", OPEN).execute(),
  };
}

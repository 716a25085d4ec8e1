import { SYSTEM_CLOCK, timestamp, type Bus, type Clock } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { addActivity } from "./activity.ts";
import { calls } from "./calls.ts";
import { changes, markResumed } from "./changes.ts";
import { leases, type Leases } from "./leases.ts";
import type { Vintage } from "./migrations.ts";
import type { PostgresPlace } from "./postgres.ts";
import { reads } from "./reads.ts";
import type { Db } from "./schema.ts";
import { connect, connectToCopy, connectToMemory } from "./sqlite.ts";

/** A bus, and the upkeep of its schema. */
export interface StoredBus extends Bus {
  /** For attempts that run on other machines. */
  readonly leases: Leases;
  vintage(): Promise<Vintage>;
  /** Brings the schema up to date, and gives the names of the migrations applied. */
  migrate(): Promise<readonly string[]>;
}

/** Opens the bus in the SQLite file at `path`. A new one needs `migrate` before anything else. */
export function openBus(path: PurePath, clock: Clock = SYSTEM_CLOCK): StoredBus {
  return busOver(connect(path), clock);
}

/** A new bus that is kept nowhere. */
export function openMemoryBus(): StoredBus {
  return busOver(connectToMemory(), SYSTEM_CLOCK);
}

/** The bus at `path` as it is at this moment, for looking only. Nothing in its folder is made, changed or locked. */
export function peekBus(path: PurePath): StoredBus {
  return busOver(connectToCopy(path), SYSTEM_CLOCK);
}

/** Opens a bus in Postgres, which needs `pg` installed. A new one needs `migrate` before anything else. */
export async function openPostgresBus(place: PostgresPlace, clock: Clock = SYSTEM_CLOCK): Promise<StoredBus> {
  const db = (await import("./postgres.ts")).connect(place, "change");
  const bus = busOver(db, clock);
  return {
    ...bus,
    async migrate() {
      await db.schema.createSchema(place.schema).ifNotExists().execute();
      return bus.migrate();
    },
  };
}

/** The bus in Postgres as it is when first asked, for looking only. */
export async function peekPostgresBus(place: PostgresPlace): Promise<StoredBus> {
  return busOver((await import("./postgres.ts")).connect(place, "look"), SYSTEM_CLOCK);
}

function busOver(db: Db, clock: Clock): StoredBus {
  return {
    ...reads(db),
    ...changes(db, clock),
    ...calls(db, clock),
    leases: leases(db),
    setPaused: (paused) =>
      db.transaction().execute(async (tx) => {
        await tx
          .updateTable("run")
          .set({ paused: Number(paused) })
          .execute();
        if (!paused) await markResumed(tx);
      }),
    report: (agent, ...lines) => addActivity(db, agent, timestamp(clock), lines),
    // Workers never need these, and so do not load them.
    vintage: async () => (await import("./migrations.ts")).vintageOf(db),
    migrate: async () => (await import("./migrations.ts")).migrate(db),
    close: () => db.destroy(),
  };
}

import { SYSTEM_CLOCK, timestamp, type Bus, type Clock } from "@ancalagon/contracts";
import { DISK, type FileSystem, type PurePath } from "@ancalagon/fs";
import { addActivity } from "./activity.ts";
import { createCallLog } from "./calls.ts";
import { createChanges, markResumed } from "./changes.ts";
import { syncTaskChanges } from "./durable.ts";
import { createLeases, type Leases } from "./leases.ts";
import type { SchemaState } from "./migrations.ts";
import type { PostgresPlace } from "./postgres.ts";
import { createReads } from "./reads.ts";
import type { Db } from "./schema.ts";
import { locateLog } from "./snapshot.ts";
import { connect, connectToCopy } from "./sqlite.ts";
import { shareTransactions } from "./transactions.ts";

/** A bus in a database, with the means to check and migrate its schema. */
export interface StoredBus extends Bus {
  /** The leases of attempts that run on other machines. */
  readonly leases: Leases;
  schemaState(): Promise<SchemaState>;
  /** Brings the schema up to date, and gives the names of the migrations applied. */
  migrate(): Promise<readonly string[]>;
}

/** Opens the bus in the SQLite file at `path`. A new one needs `migrate` before anything else. Its log is synced through `fs`. */
export function openBus(path: PurePath, clock: Clock = SYSTEM_CLOCK, fs: FileSystem = DISK): StoredBus {
  const bus = createBus(connect(path), clock);
  // SQLite follows a link to its file, and keeps the log beside the target.
  const log = locateLog(fs.realPath(path));
  const sync = () => fs.sync([log]);
  async function migrate(): Promise<readonly string[]> {
    const applied = await bus.migrate();
    await sync();
    return applied;
  }
  return syncTaskChanges({ ...bus, migrate }, sync);
}

/** Opens a read-only snapshot of the bus at `path`. Nothing in its folder is made, changed or locked. */
export function peekBus(path: PurePath): StoredBus {
  return createBus(connectToCopy(path), SYSTEM_CLOCK);
}

/** Opens a bus in Postgres, which needs `pg` installed. A new one needs `migrate` before anything else. */
export async function openPostgresBus(place: PostgresPlace, clock: Clock = SYSTEM_CLOCK): Promise<StoredBus> {
  const db = (await import("./postgres.ts")).connect(place, "write");
  const bus = createBus(db, clock);
  return {
    ...bus,
    async migrate() {
      await db.schema.createSchema(place.schema).ifNotExists().execute();
      return bus.migrate();
    },
  };
}

/** Opens a read-only snapshot of a bus in Postgres, as of its first query. No schema is made or migrated. */
export async function peekPostgresBus(place: PostgresPlace): Promise<StoredBus> {
  return createBus((await import("./postgres.ts")).connect(place, "read"), SYSTEM_CLOCK);
}

function createBus(db: Db, clock: Clock): StoredBus {
  const atomically = shareTransactions(db);
  return {
    ...createReads(db),
    ...createChanges(db, atomically, clock),
    ...createCallLog(db, atomically, clock),
    leases: createLeases(db),
    setPaused: (paused) =>
      atomically(async (tx) => {
        await tx
          .updateTable("run")
          .set({ paused: Number(paused) })
          .execute();
        if (!paused) await markResumed(tx);
      }),
    report: (agent, ...lines) => addActivity(db, agent, timestamp(clock), lines),
    // Workers never need these, and so do not load them.
    schemaState: async () => (await import("./migrations.ts")).readSchemaState(db),
    migrate: async () => (await import("./migrations.ts")).migrate(db),
    close: () => db.destroy(),
  };
}

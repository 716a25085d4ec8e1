import { SYSTEM_CLOCK, timestamp, type Bus, type Clock } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { sql } from "kysely";
import { calls } from "./calls.ts";
import { changes } from "./changes.ts";
import type { Vintage } from "./migrations.ts";
import { reads } from "./reads.ts";
import type { Db } from "./schema.ts";
import { connect, connectToCopy } from "./sqlite.ts";

/** A bus, and the upkeep of its schema. */
export interface StoredBus extends Bus {
  vintage(): Promise<Vintage>;
  /** Brings the schema up to date, and gives the names of the migrations applied. */
  migrate(): Promise<readonly string[]>;
}

/** Opens the bus in the SQLite file at `path`. A new one needs `migrate` before anything else. */
export function openBus(path: PurePath, clock: Clock = SYSTEM_CLOCK): StoredBus {
  return busOver(connect(path), clock);
}

/** The bus at `path` as it is at this moment, for looking only. Nothing in its folder is made, changed or locked. */
export function peekBus(path: PurePath): StoredBus {
  return busOver(connectToCopy(path), SYSTEM_CLOCK);
}

function busOver(db: Db, clock: Clock): StoredBus {
  return {
    ...reads(db),
    ...changes(db, clock),
    ...calls(db, clock),
    async setPaused(paused) {
      await db
        .updateTable("run")
        .set({ paused: Number(paused) })
        .$if(!paused, (run) => run.set({ resumed: sql`(select coalesce(max(id), 0) from agent_events)` }))
        .execute();
    },
    async report(agent, ...lines) {
      await db
        .insertInto("activity")
        .values(lines.map((text) => ({ agent, ts: timestamp(clock), text })))
        .execute();
    },
    // Workers never need these, and so do not load them.
    vintage: async () => (await import("./migrations.ts")).vintageOf(db),
    migrate: async () => (await import("./migrations.ts")).migrate(db),
    close: () => db.destroy(),
  };
}

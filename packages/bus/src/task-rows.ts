// These are the statements that every task's changes run.
import { sql, type Insertable, type Selectable } from "kysely";
import { prepare } from "./prepared.ts";
import { nextId, type Db, type Tables } from "./schema.ts";

type TaskRow = Selectable<Tables["tasks"]>;

export const selectByKey = prepare((db, { key }: { key: string }) =>
  db.selectFrom("agent_events").select("id").where("key", "=", key).limit(sql.lit(1)),
);

export const selectByAgent = prepare((db, { agent }: { agent: number }) =>
  db
    .selectFrom("tasks")
    .selectAll()
    .where("id", "=", db.selectFrom("agents").select("task").where("id", "=", agent)),
);

export const selectByFolder = prepare((db, { folder }: { folder: string }) =>
  db
    .selectFrom("tasks")
    .selectAll()
    .where(sql`lower(name)`, "=", folder),
);

export const selectQueued = prepare((db, { dispatched, most }: { dispatched: number; most: number }) =>
  db
    .selectFrom("tasks")
    .select(["id", "agent", "event"])
    .where((is) => is.and({ status: "queued", dispatched }))
    .orderBy("event")
    // SQLite compiles a statement again whenever a plain limit is bound.
    .limit(sql<number>`cast(${most} as integer)`),
);

type NewRow = Pick<TaskRow, "name" | "parent" | "role" | "depth" | "awaited" | "dispatched" | "sender">;

export const insertTask = prepare((db, row: NewRow) =>
  db
    .insertInto("tasks")
    .values({ ...row, id: nextId("tasks"), agent: 0, status: "queued", summary: "", event: 0, since: "" })
    .returning("id"),
);

export const insertAgent = prepare((db, { task }: { task: number }) =>
  db
    .insertInto("agents")
    .values({ id: nextId("agents"), task })
    .returning("id"),
);

export const insertEvent = prepare((db, event: Required<Omit<Insertable<Tables["agent_events"]>, "id">>) =>
  db
    .insertInto("agent_events")
    .values({ ...event, id: nextId("agent_events") })
    .returning(["id", "ts"]),
);

type MovedRow = Pick<TaskRow, "id" | "agent" | "status" | "summary" | "event" | "since" | "wake">;

const buildMove = (db: Db, { id, ...columns }: MovedRow) =>
  db
    .updateTable("tasks")
    .set({ ...columns, collected_by: null })
    .where("id", "=", id)
    .returningAll();

export const moveTask = prepare(buildMove);

export const moveTaskAndHandle = prepare((db, row: MovedRow & Pick<TaskRow, "handle">) => buildMove(db, row));

export const markCollected = prepare((db, { id, key }: { id: number; key: string }) =>
  db.updateTable("tasks").set({ collected_by: key }).where("id", "=", id),
);

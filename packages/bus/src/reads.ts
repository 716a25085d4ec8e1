import {
  ASKING,
  SETTLED,
  Wake,
  WORKING,
  type Bus,
  type Status,
  type TaskFilter,
  type TaskState,
} from "@ancalagon/contracts";
import type { Selectable } from "kysely";
import * as v from "valibot";
import { prepare, requireRow } from "./prepared.ts";
import type { Db, Tables } from "./schema.ts";

export function toTaskState({ collected_by, handle, wake, ...row }: Selectable<Tables["tasks"]>): TaskState {
  return {
    ...row,
    parent: row.parent ?? undefined,
    awaited: row.awaited === 1,
    dispatched: row.dispatched === 1,
    sender: row.sender ?? undefined,
    archived: row.archived === 1,
    held: row.held === 1,
    collectedBy: collected_by ?? undefined,
    handle: handle === null ? undefined : JSON.parse(handle),
    wake: wake === null ? undefined : v.parse(Wake, JSON.parse(wake)),
  };
}

const selectByName = prepare((db, { name }: { name: string }) =>
  db.selectFrom("tasks").selectAll().where("name", "=", name),
);

export async function selectTask(db: Db, name: string): Promise<TaskState | undefined> {
  const [row] = await selectByName(db, { name });
  return row && toTaskState(row);
}

/** Builds the query for the tasks that pass a filter, oldest first. */
export function selectTasks(db: Db, { parent, statuses, dispatched, archived }: TaskFilter) {
  let query = db.selectFrom("tasks").selectAll().orderBy("id");
  if (parent !== undefined) query = query.where("parent", "=", parent);
  if (statuses !== undefined) query = query.where("status", "in", statuses);
  if (dispatched !== undefined) query = query.where("dispatched", "=", Number(dispatched));
  return archived === undefined ? query : query.where("archived", "=", Number(archived));
}

const selectChildren = prepare((db, { parent }: { parent: string }) =>
  db.selectFrom("tasks").selectAll().where("parent", "=", parent),
);

const selectStanding = prepare((db, { name }: { name: string }) =>
  db.selectFrom(["tasks", "run"]).select(["agent", "status", "held", "paused"]).where("name", "=", name),
);

const selectSummary = prepare((db, { parent, newsThrough }: { parent: string; newsThrough: number }) => {
  const among = (statuses: readonly Status[]) =>
    db
      .selectFrom("tasks")
      .select("id")
      .where("parent", "=", parent)
      .where("collected_by", "is", null)
      .where("status", "in", statuses);
  return db.selectNoFrom((is) => [
    is.exists(among(WORKING).where("awaited", "=", 1)).as("working"),
    is.exists(among(SETTLED).where("event", ">", newsThrough)).as("news"),
    is.exists(among(ASKING).where("event", ">", newsThrough)).as("urgent"),
  ]);
});

const selectEvents = prepare((db, { id }: { id: number }) =>
  db
    .selectFrom("agent_events as e")
    .innerJoin("agents", "agents.id", "e.agent")
    .innerJoin("tasks", "tasks.id", "agents.task")
    .select(["e.id", "e.agent", "e.ts", "e.status", "e.source", "e.summary", "e.key"])
    .select(["tasks.name as task", "tasks.parent"])
    .where("e.id", ">", id)
    .orderBy("e.id"),
);

const selectActivity = prepare((db, { id }: { id: number }) =>
  db
    .selectFrom("activity")
    .innerJoin("agents", "agents.id", "activity.agent")
    .innerJoin("tasks", "tasks.id", "agents.task")
    .select(["activity.id", "activity.text", "tasks.name as task"])
    .where("activity.id", ">", id)
    .orderBy("activity.id"),
);

export const selectPause = prepare((db) => db.selectFrom("run").select(["paused", "resumed"]));

type BusReads = Pick<
  Bus,
  "task" | "tasks" | "checkAttempt" | "summariseChildren" | "eventsAfter" | "activityAfter" | "cursors" | "isPaused"
>;

/** Makes the methods that only read. Those called on every tick use an index, so a tick costs what has changed. */
export function createReads(db: Db): BusReads {
  return {
    task: (name) => selectTask(db, name),

    async tasks(filter = {}) {
      const { parent } = filter;
      // Every turn asks for its task's children.
      if (parent !== undefined && Object.keys(filter).length === 1)
        return (await selectChildren(db, { parent })).toSorted((a, b) => a.id - b.id).map(toTaskState);
      return (await selectTasks(db, filter).execute()).map(toTaskState);
    },

    async checkAttempt(name, agent) {
      const [row] = await selectStanding(db, { name });
      if (row?.agent !== agent || row.status !== "running") return "ended";
      if (row.held === 1) return "held";
      return row.paused === 1 ? "paused" : "running";
    },

    async summariseChildren(parent, newsThrough) {
      const found = requireRow(await selectSummary(db, { parent, newsThrough }));
      return { working: Boolean(found.working), news: Boolean(found.news), urgent: Boolean(found.urgent) };
    },

    async eventsAfter(id) {
      const rows = await selectEvents(db, { id });
      return rows.map((row) => ({ ...row, parent: row.parent ?? undefined, key: row.key ?? undefined }));
    },

    activityAfter: (id) => selectActivity(db, { id }),

    async cursors() {
      const last = async (table: "agent_events" | "activity") =>
        (await db.selectFrom(table).select("id").orderBy("id", "desc").limit(1).executeTakeFirst())?.id ?? 0;
      return { event: await last("agent_events"), activity: await last("activity") };
    },

    isPaused: async () => requireRow(await selectPause(db, {})).paused === 1,
  };
}

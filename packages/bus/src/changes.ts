import {
  isAmong,
  LIVE,
  ROOT,
  SETTLED,
  timestamp,
  type Bus,
  type Cause,
  type Change,
  type Clock,
  type Status,
  type TaskState,
  type Wake,
} from "@ancalagon/contracts";
import { sql } from "kysely";
import { stateOf, taskNamed } from "./reads.ts";
import type { Db } from "./schema.ts";
import { mayFollow } from "./transitions.ts";

type Details = Cause & { readonly handle?: unknown; readonly wake?: Wake };
type Changes = Pick<Bus, "create" | "enqueue" | "whileUnchanged" | "claim" | "record" | "collect" | "cancel">;

const RESUMED: Cause = { source: "operator", summary: "the run was resumed while it was stopping" };

const done = (task: TaskState): Change => ({ kind: "done", task });
const refused = (task: TaskState): Change => ({ kind: "refused", task });

async function isRepeat(tx: Db, { key }: Cause): Promise<boolean> {
  if (key === undefined) return false;
  return (await tx.selectFrom("agent_events").select("id").where("key", "=", key).executeTakeFirst()) !== undefined;
}

async function taskOfAgent(tx: Db, agent: number): Promise<TaskState> {
  const owner = tx.selectFrom("agents").select("task").where("id", "=", agent);
  return stateOf(await tx.selectFrom("tasks").selectAll().where("id", "=", owner).executeTakeFirstOrThrow());
}

/** Whether the run was told to go on while this attempt ran, and so could not queue the task as it did the paused ones. */
async function wasResumed(tx: Db, { status, event }: TaskState): Promise<boolean> {
  const run = await tx.selectFrom("run").select(["paused", "resumed"]).executeTakeFirstOrThrow();
  return status === "running" && run.paused === 0 && event <= run.resumed;
}

async function subtree(tx: Db, name: string, statuses: readonly Status[]): Promise<TaskState[]> {
  const prefix = `${name}.`;
  const all = tx.selectFrom("tasks").selectAll().where("status", "in", statuses).orderBy("id");
  const below = all.where((is) => is("name", "=", name).or(sql`substr(name, 1, ${prefix.length})`, "=", prefix));
  return (await (name === ROOT ? all : below).execute()).map(stateOf);
}

/** The changes that can be made to a bus. Each checks and writes in one transaction. */
export function changes(db: Db, clock: Clock): Changes {
  const atomically = <T>(change: (tx: Db) => Promise<T>) => db.transaction().execute(change);

  async function log(tx: Db, agent: number, status: Status | "collected", { source, summary, key }: Cause) {
    const event = { agent, ts: timestamp(clock), status, source, summary, key };
    return tx.insertInto("agent_events").values(event).returning(["id", "ts"]).executeTakeFirstOrThrow();
  }

  async function move(
    tx: Db,
    task: Pick<TaskState, "id" | "agent">,
    status: Status,
    details: Details,
  ): Promise<TaskState> {
    const { id: event, ts: since } = await log(tx, task.agent, status, details);
    const row = await tx
      .updateTable("tasks")
      .set({ agent: task.agent, status, summary: details.summary, event, since, collected_by: null })
      .set({ wake: details.wake ? JSON.stringify(details.wake) : null })
      .$if(status === "queued" || status === "running", (query) =>
        query.set({ handle: JSON.stringify(details.handle) ?? null }),
      )
      .where("id", "=", task.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    return stateOf(row);
  }

  async function queueAttempt(tx: Db, task: number, cause: Cause): Promise<TaskState> {
    cause.prepare?.();
    const agent = await tx.insertInto("agents").values({ task }).returning("id").executeTakeFirstOrThrow();
    return move(tx, { id: task, agent: agent.id }, "queued", cause);
  }

  return {
    create: ({ name, parent, role, awaited }, cause) =>
      atomically(async (tx) => {
        const taken = await tx
          .selectFrom("tasks")
          .selectAll()
          .where(sql`lower(name)`, "=", name.toLowerCase())
          .executeTakeFirst();
        if (taken) return ((await isRepeat(tx, cause)) ? done : refused)(stateOf(taken));
        const above = parent === undefined ? undefined : await taskNamed(tx, parent);
        if (above?.status === "cancelled") return refused(above);
        const { id } = await tx
          .insertInto("tasks")
          .values({
            name,
            parent,
            role,
            depth: (above?.depth ?? 0) + 1,
            awaited: Number(awaited),
            agent: 0,
            status: "queued",
            summary: "",
            event: 0,
            since: "",
          })
          .returning("id")
          .executeTakeFirstOrThrow();
        return done(await queueAttempt(tx, id, cause));
      }),

    enqueue: (name, from, cause) =>
      atomically(async (tx) => {
        const task = await taskNamed(tx, name);
        if (!task) throw new RangeError(`There is no task ${name}`);
        if (await isRepeat(tx, cause)) return done(task);
        const isAllowed = from.includes(task.status) && !isAmong([...LIVE, "cancelled"], task.status);
        return isAllowed ? done(await queueAttempt(tx, task.id, cause)) : refused(task);
      }),

    whileUnchanged: ({ name, event }, write) =>
      atomically(async (tx) => {
        const isUnchanged = (await taskNamed(tx, name))?.event === event;
        if (isUnchanged) write();
        return isUnchanged;
      }),

    async claim(count) {
      const queued = (from: Db) =>
        from
          .selectFrom("tasks")
          .select(["id", "agent"])
          .where("status", "=", "queued")
          .orderBy("event")
          .limit(count)
          .execute();
      // Most ticks find nothing, and need not take the write lock to learn that.
      if (count <= 0 || (await queued(db)).length === 0) return [];
      return atomically(async (tx) => {
        const claimed: TaskState[] = [];
        for (const task of await queued(tx))
          claimed.push(await move(tx, task, "claimed", { source: "supervisor", summary: "" }));
        return claimed;
      });
    },

    record: (agent, status, details) =>
      atomically(async (tx) => {
        const task = await taskOfAgent(tx, agent);
        if (task.agent !== agent || !mayFollow(task.status, status)) return refused(task);
        const moved = await move(tx, task, status, details);
        const isLate = status === "paused" && (await wasResumed(tx, task));
        return done(isLate ? await queueAttempt(tx, task.id, RESUMED) : moved);
      }),

    collect: (agents, key) =>
      atomically(async (tx) => {
        for (const agent of agents) {
          const task = await taskOfAgent(tx, agent);
          if (task.agent !== agent || task.collectedBy !== undefined || !isAmong(SETTLED, task.status)) continue;
          await log(tx, agent, "collected", { source: "parent", summary: "", key });
          await tx.updateTable("tasks").set({ collected_by: key }).where("id", "=", task.id).execute();
        }
      }),

    cancel: (name, from, cause) =>
      atomically(async (tx) => {
        const ended: TaskState[] = [];
        for (const task of await subtree(tx, name, from)) {
          // An attempt ends only once, so a task at rest gets a new one to carry the cancellation.
          const attempt = isAmong(LIVE, task.status) ? task : await queueAttempt(tx, task.id, cause);
          ended.push(await move(tx, attempt, "cancelled", cause));
        }
        return ended;
      }),
  };
}

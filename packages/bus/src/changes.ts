import {
  ANSWERED,
  formatCount,
  HELD,
  isAmong,
  LIVE,
  MOST_DISPATCHED,
  Refusal,
  ROOT,
  SETTLED,
  timestamp,
  UNFINISHED,
  type Bus,
  type Cause,
  type Change,
  type Clock,
  type NewTask,
  type Status,
  type TaskFilter,
  type TaskState,
  type Wake,
} from "@ancalagon/contracts";
import { sql } from "kysely";
import { failOpenCalls } from "./calls.ts";
import { requireRow } from "./prepared.ts";
import { selectPause, selectTask, selectTasks, toTaskState } from "./reads.ts";
import type { Db } from "./schema.ts";
import * as rows from "./task-rows.ts";
import type { Atomically } from "./transactions.ts";
import { mayFollow } from "./transitions.ts";

type EventDetails = Cause & { readonly handle?: unknown; readonly wake?: Wake };
type TaskChanges = Pick<
  Bus,
  | "create"
  | "enqueue"
  | "whileUnchanged"
  | "exclusively"
  | "claim"
  | "record"
  | "collect"
  | "cancel"
  | "archive"
  | "setHeld"
>;

const RESUMED: Cause = { source: "operator", summary: "the run was resumed while it was stopping" };

const HOLDING: Cause = { source: "operator", summary: HELD };
const RELEASED: Cause = { source: "operator", summary: "it was resumed" };

const done = (task: TaskState): Change => ({ kind: "done", task });
const refused = (task: TaskState): Change => ({ kind: "refused", task });

async function isRepeat(tx: Db, { key }: Cause): Promise<boolean> {
  return key !== undefined && (await rows.selectByKey(tx, { key })).length > 0;
}

async function requireTask(tx: Db, name: string): Promise<TaskState> {
  const task = await selectTask(tx, name);
  if (!task) throw new RangeError(`There is no task ${name}`);
  return task;
}

async function findTaskByAgent(tx: Db, agent: number): Promise<TaskState> {
  return toTaskState(requireRow(await rows.selectByAgent(tx, { agent })));
}

/** Records the latest event at a resume, so that `wasResumed` can tell which attempts were running then. */
export async function markResumed(tx: Db): Promise<void> {
  await tx
    .updateTable("run")
    .set({ resumed: sql`(select coalesce(max(id), 0) from agent_events)` })
    .execute();
}

/** Returns true if the run was resumed while this attempt ran. That resume queued only the tasks that had already paused. */
async function wasResumed(tx: Db, { status, event, held }: TaskState): Promise<boolean> {
  const run = requireRow(await selectPause(tx, {}));
  return status === "running" && !held && run.paused === 0 && event <= run.resumed;
}

/** Lists a task, its descendants, and the tasks that any of them dispatched. */
async function listSubtree(tx: Db, name: string, filter: TaskFilter): Promise<TaskState[]> {
  const prefix = `${name}.`;
  const within = (column: "name" | "sender") =>
    sql<boolean>`(${sql.ref(column)} = ${name} or substr(${sql.ref(column)}, 1, ${prefix.length}) = ${prefix})`;
  const all = selectTasks(tx, filter);
  const below = all.where((is) => is.or([within("name"), within("sender")]));
  return (await (name === ROOT ? all : below).execute()).map(toTaskState);
}

async function requireRoom(tx: Db): Promise<void> {
  const last = await tx
    .selectFrom("tasks")
    .select("id")
    .where("status", "in", UNFINISHED)
    .where("dispatched", "=", 1)
    .where("depth", "=", 1)
    .limit(1)
    .offset(MOST_DISPATCHED - 1)
    .executeTakeFirst();
  if (!last) return;
  throw new Refusal(
    `${formatCount(MOST_DISPATCHED, "dispatched task")} are unfinished, which is the most. Wait for some, or cancel some.`,
  );
}

/** A task with a parent inherits `dispatched` and `sender`, so that a review waits and is cancelled with the task under review. */
function choosePlace({ dispatched = false, sender }: NewTask, above: TaskState | undefined) {
  return above
    ? { depth: above.depth + 1, dispatched: Number(above.dispatched), sender: above.sender ?? null }
    : { depth: 1, dispatched: Number(dispatched), sender: sender ?? null };
}

/** Lists the attempts to start next. Dispatched ones are read apart, so that a long queue of them slows no other. */
async function listQueued(db: Db, count: number, dispatched: number) {
  const readFirst = async (kind: number, most: number) =>
    most <= 0 ? [] : rows.selectQueued(db, { dispatched: kind, most });
  const both = [...(await readFirst(0, count)), ...(await readFirst(1, Math.min(count, dispatched)))];
  return both.toSorted((a, b) => a.event - b.event).slice(0, count);
}

/** Makes the methods that change tasks. Each checks and writes in one transaction. */
export function createChanges(db: Db, atomically: Atomically, clock: Clock): TaskChanges {
  async function log(tx: Db, agent: number, status: Status | "collected", { source, summary, key }: Cause) {
    const event = { agent, ts: timestamp(clock), status, source, summary, key: key ?? null };
    return requireRow(await rows.insertEvent(tx, event));
  }

  async function move(
    tx: Db,
    { id, agent }: Pick<TaskState, "id" | "agent">,
    status: Status,
    details: EventDetails,
  ): Promise<TaskState> {
    const { id: event, ts: since } = await log(tx, agent, status, details);
    if (!isAmong(LIVE, status)) await failOpenCalls(tx, { agent, ended: since });
    const wake = details.wake ? JSON.stringify(details.wake) : null;
    const row = { id, agent, status, summary: details.summary, event, since, wake };
    const moved =
      status === "queued" || status === "running"
        ? await rows.moveTaskAndHandle(tx, { ...row, handle: JSON.stringify(details.handle) ?? null })
        : await rows.moveTask(tx, row);
    return toTaskState(requireRow(moved));
  }

  async function queueAttempt(tx: Db, task: number, cause: Cause): Promise<TaskState> {
    cause.prepare?.();
    const agent = requireRow(await rows.insertAgent(tx, { task }));
    return move(tx, { id: task, agent: agent.id }, "queued", cause);
  }

  return {
    create: (task, cause) =>
      atomically(async (tx) => {
        const { name, parent, role, awaited, dispatched, sender } = task;
        const [taken] = await rows.selectByFolder(tx, { folder: name.toLowerCase() });
        if (taken) return ((await isRepeat(tx, cause)) ? done : refused)(toTaskState(taken));
        const maker = parent ?? sender;
        const above = maker === undefined ? undefined : await selectTask(tx, maker);
        if (above?.status === "cancelled") return refused(above);
        if (dispatched && parent === undefined) await requireRoom(tx);
        const place = choosePlace(task, parent === undefined ? undefined : above);
        const row = { name, parent: parent ?? null, role, awaited: Number(awaited), ...place };
        const { id } = requireRow(await rows.insertTask(tx, row));
        return done(await queueAttempt(tx, id, cause));
      }),

    enqueue: (name, from, cause) =>
      atomically(async (tx) => {
        const task = await requireTask(tx, name);
        if (await isRepeat(tx, cause)) return done(task);
        const isAllowed = from.includes(task.status) && !isAmong([...LIVE, "cancelled"], task.status);
        if (!isAllowed) return refused(task);
        const next = await queueAttempt(tx, task.id, cause);
        return done(task.held ? await move(tx, next, "paused", HOLDING) : next);
      }),

    setHeld: (name, held) =>
      atomically(async (tx) => {
        const task = await requireTask(tx, name);
        await tx
          .updateTable("tasks")
          .set({ held: Number(held) })
          .where("id", "=", task.id)
          .execute();
        // A task that the run's pause stopped gets new events too, so the supervisor learns that it no longer holds up the run.
        const next = task.status === "paused" ? await queueAttempt(tx, task.id, held ? HOLDING : RELEASED) : task;
        if (held && next.status === "queued") await move(tx, next, "paused", HOLDING);
        if (!held && next.status === "running") await markResumed(tx);
      }),

    whileUnchanged: ({ name, event }, write) =>
      atomically(async (tx) => {
        const isUnchanged = (await selectTask(tx, name))?.event === event;
        if (isUnchanged) write();
        return isUnchanged;
      }),

    exclusively: (write) => atomically(async () => write()),

    async claim(count, dispatched = 0) {
      // Most ticks find nothing, and need not take the write lock to learn that.
      if ((await listQueued(db, count, dispatched)).length === 0) return [];
      return atomically(async (tx) => {
        const claimed: TaskState[] = [];
        for (const task of await listQueued(tx, count, dispatched))
          claimed.push(await move(tx, task, "claimed", { source: "supervisor", summary: "" }));
        return claimed;
      });
    },

    record: (agent, status, details) =>
      atomically(async (tx) => {
        const task = await findTaskByAgent(tx, agent);
        if (task.agent !== agent || !mayFollow(task.status, status)) return refused(task);
        const moved = await move(tx, task, status, details);
        const isLate = status === "paused" && (await wasResumed(tx, task));
        return done(isLate ? await queueAttempt(tx, task.id, RESUMED) : moved);
      }),

    collect: (agents, key) =>
      atomically(async (tx) => {
        for (const agent of agents) {
          const task = await findTaskByAgent(tx, agent);
          if (task.agent !== agent || task.collectedBy !== undefined || !isAmong(SETTLED, task.status)) continue;
          await log(tx, agent, "collected", { source: "parent", summary: "", key });
          await rows.markCollected(tx, { id: task.id, key });
        }
      }),

    cancel: (name, from, cause, only) =>
      atomically(async (tx) => {
        const ended: TaskState[] = [];
        for (const task of await listSubtree(tx, name, { ...only, statuses: from })) {
          // An attempt ends only once, so a task at rest gets a new one to carry the cancellation.
          const attempt = isAmong(LIVE, task.status) ? task : await queueAttempt(tx, task.id, cause);
          ended.push(await move(tx, attempt, "cancelled", cause));
        }
        return ended;
      }),

    async archive(before) {
      await db
        .updateTable("tasks")
        .set({ archived: 1 })
        .where("status", "in", [...ANSWERED, "cancelled"])
        .where((is) => is.and({ dispatched: 1, archived: 0 }))
        .where((is) => is("collected_by", "is not", null).or("parent", "is not", null))
        .where("since", "<", before)
        .execute();
    },
  };
}

import { timestamp, type Bus, type CallId, type CallTotals, type Clock, type Usage } from "@ancalagon/contracts";
import { sql } from "kysely";
import { nextId, type Db } from "./schema.ts";

type CallLog = Pick<Bus, "openCall" | "closeCall" | "hasAnsweredOthers" | "totals" | "spending" | "estimateCall">;

const readTotals = (db: Db): Promise<CallTotals> =>
  db.selectFrom("run").select(["calls", "tokens", "cost"]).executeTakeFirstOrThrow();

/** Returns the row of a call's latest try. Each retry of a call has a row of its own. */
function findRow(tx: Db, { agent, seq }: CallId) {
  return tx
    .selectFrom("model_calls")
    .select(["id", "status", "input_tokens", "output_tokens", "cost"])
    .where((is) => is.and({ agent, seq }))
    .orderBy("id", "desc")
    .executeTakeFirst();
}

type CallRow = NonNullable<Awaited<ReturnType<typeof findRow>>>;

/** Replaces the usage of a call, in its row and in the totals. */
async function setUsage(tx: Db, row: CallRow, usage: Usage, cost: number | undefined): Promise<void> {
  const { input, output, cached, estimated } = usage;
  await tx
    .updateTable("model_calls")
    .set({ input_tokens: input, output_tokens: output, cached_tokens: cached, estimated: Number(estimated), cost })
    .where("id", "=", row.id)
    .execute();
  const moreTokens = input + output - row.input_tokens - row.output_tokens;
  const moreCost = (cost ?? 0) - (row.cost ?? 0);
  await tx
    .updateTable("run")
    .set((run) => ({ tokens: run("tokens", "+", moreTokens), cost: run("cost", "+", moreCost) }))
    .execute();
}

/** Closes any call that an attempt left open when it ended, as one that is killed does. */
export async function failOpenCalls(tx: Db, agent: number, ended: string): Promise<void> {
  await tx
    .updateTable("model_calls")
    .set({ ended, status: "failed" })
    .where((is) => is.and({ agent, status: "open" }))
    .execute();
}

/** Records model calls. It keeps running totals, so that checking a limit reads one row. */
export function createCallLog(db: Db, clock: Clock): CallLog {
  return {
    totals: () => readTotals(db),

    openCall: ({ agent, seq }, model, objection) =>
      db.transaction().execute(async (tx) => {
        const reason = objection(await readTotals(tx));
        if (reason !== undefined) return reason;
        await tx
          .insertInto("model_calls")
          .values({ id: nextId("model_calls"), agent, seq, model, ts: timestamp(clock), status: "open" })
          .execute();
        await tx
          .updateTable("run")
          .set((run) => ({ calls: run("calls", "+", 1) }))
          .execute();
        return undefined;
      }),

    estimateCall: (call, usage, cost) =>
      db.transaction().execute(async (tx) => {
        const row = await findRow(tx, call);
        if (row?.status === "open") await setUsage(tx, row, usage, cost);
      }),

    closeCall: (call, usage, cost, isLost) =>
      db.transaction().execute(async (tx) => {
        const status = usage && !isLost ? "answered" : "failed";
        const row = await findRow(tx, call);
        // A call that failed with its attempt was answered after all, if the next attempt finds its reply saved.
        if (!row || row.status === "answered" || row.status === status) return;
        if (usage) await setUsage(tx, row, usage, cost);
        await tx
          .updateTable("model_calls")
          .set({ ended: timestamp(clock), status })
          .where("id", "=", row.id)
          .execute();
      }),

    async hasAnsweredOthers({ agent, seq }, model) {
      const opened = db
        .selectFrom("model_calls")
        .select(({ fn }) => fn.min("ts").as("ts"))
        .where((is) => is.and({ agent, seq }));
      const other = await db
        .selectFrom("model_calls")
        .select("id")
        .where((is) => is.and({ model, status: "answered" }))
        .where("agent", "!=", agent)
        .where("ended", ">", opened)
        .limit(1)
        .executeTakeFirst();
      return other !== undefined;
    },

    spending: () =>
      db
        .selectFrom("model_calls")
        .innerJoin("agents", "agents.id", "model_calls.agent")
        .innerJoin("tasks", "tasks.id", "agents.task")
        .select(["tasks.name as task", "model_calls.agent", "model"])
        .select([
          sql<number>`count(*)`.as("calls"),
          sql<number>`sum(input_tokens + output_tokens)`.as("tokens"),
          sql<number>`coalesce(sum(cost), 0)`.as("cost"),
          sql<number>`sum(input_tokens)`.as("input"),
          sql<number>`sum(output_tokens)`.as("output"),
          sql<number>`sum(cached_tokens)`.as("cached"),
          sql<number>`sum(estimated)`.as("estimated"),
          sql<number>`count(*) filter (where (model_calls.status = 'answered' or input_tokens > 0) and cost is null)`.as(
            "unpriced",
          ),
        ])
        .groupBy(["tasks.name", "model_calls.agent", "model"])
        .orderBy("model_calls.agent")
        .execute(),
  };
}

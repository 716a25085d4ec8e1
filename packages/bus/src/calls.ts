import { timestamp, type Bus, type CallId, type Clock, type Usage } from "@ancalagon/contracts";
import { sql, type Selectable } from "kysely";
import { prepare, requireRow } from "./prepared.ts";
import { nextId, type Db, type Tables } from "./schema.ts";
import type { Atomically } from "./transactions.ts";

type CallLog = Pick<
  Bus,
  "openCall" | "closeCall" | "restoreCall" | "hasAnsweredOthers" | "totals" | "spending" | "estimateCall"
>;

type CallRow = Selectable<Tables["model_calls"]>;

const selectTotals = prepare((db) => db.selectFrom("run").select(["calls", "tokens", "cost"]));

const addToTotals = prepare((db, more: { calls: number; tokens: number; cost: number }) =>
  db.updateTable("run").set((run) => ({
    calls: run("calls", "+", more.calls),
    tokens: run("tokens", "+", more.tokens),
    cost: run("cost", "+", more.cost),
  })),
);

/** Selects the row of a call's latest try. Each retry of a call has a row of its own. */
const selectCall = prepare((db, { agent, seq }: CallId) =>
  db
    .selectFrom("model_calls")
    .select(["id", "status", "input_tokens", "output_tokens", "cached_tokens", "estimated", "cost"])
    .where((is) => is.and({ agent, seq }))
    .orderBy("id", "desc")
    .limit(sql.lit(1)),
);

const insertCall = prepare((db, { agent, seq, model, ts }: CallId & { model: string; ts: string }) =>
  db.insertInto("model_calls").values({ id: nextId("model_calls"), agent, seq, model, ts, status: "open" }),
);

type CallState = Omit<CallRow, keyof CallId | "ts" | "model">;

const updateCall = prepare((db, { id, ...state }: CallState) =>
  db.updateTable("model_calls").set(state).where("id", "=", id),
);

/** Closes any call that an attempt left open when it ended, as one that is killed does. */
export const failOpenCalls = prepare((db, { agent, ended }: { agent: number; ended: string }) =>
  db
    .updateTable("model_calls")
    .set({ ended, status: "failed" })
    .where((is) => is.and({ agent, status: "open" })),
);

/** Changes a call's row. A `usage` replaces the one that it had, there and in the totals. */
async function changeCall(tx: Db, row: CallState, usage: Usage | undefined, cost: number | undefined): Promise<void> {
  if (!usage) {
    await updateCall(tx, row);
    return;
  }
  const { input, output, cached, estimated } = usage;
  const counts = { input_tokens: input, output_tokens: output, cached_tokens: cached, estimated: Number(estimated) };
  await updateCall(tx, { ...row, ...counts, cost: cost ?? row.cost });
  const tokens = input + output - row.input_tokens - row.output_tokens;
  await addToTotals(tx, { calls: 0, tokens, cost: (cost ?? 0) - (row.cost ?? 0) });
}

/** Records model calls. It keeps running totals, so that checking a limit reads one row. */
export function createCallLog(db: Db, atomically: Atomically, clock: Clock): CallLog {
  async function addCall(tx: Db, { agent, seq }: CallId, model: string): Promise<void> {
    await insertCall(tx, { agent, seq, model, ts: timestamp(clock) });
    await addToTotals(tx, { calls: 1, tokens: 0, cost: 0 });
  }

  return {
    totals: async () => requireRow(await selectTotals(db, {})),

    openCall: (call, model, objection) =>
      atomically(async (tx) => {
        const reason = objection(requireRow(await selectTotals(tx, {})));
        if (reason === undefined) await addCall(tx, call, model);
        return reason;
      }),

    estimateCall: (call, usage, cost) =>
      atomically(async (tx) => {
        const [row] = await selectCall(tx, call);
        if (row?.status === "open") await changeCall(tx, { ...row, ended: null }, usage, cost);
      }),

    closeCall: (call, usage, cost, isLost) =>
      atomically(async (tx) => {
        const status = usage && !isLost ? "answered" : "failed";
        const [row] = await selectCall(tx, call);
        // A call that failed with its attempt was answered after all, if the next attempt finds its reply saved.
        if (!row || row.status === "answered" || row.status === status) return;
        await changeCall(tx, { ...row, ended: timestamp(clock), status }, usage, cost);
      }),

    restoreCall: (call, model, usage, cost) =>
      atomically(async (tx) => {
        const [known] = await selectCall(tx, call);
        if (known?.status === "answered") return;
        if (!known) await addCall(tx, call, model);
        const row = requireRow(await selectCall(tx, call));
        await changeCall(tx, { ...row, ended: timestamp(clock), status: "answered" }, usage, cost);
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

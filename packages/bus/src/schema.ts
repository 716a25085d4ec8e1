import type { Actor, Status } from "@ancalagon/contracts";
import { sql, type Generated, type Kysely, type RawBuilder } from "kysely";

/** The tables. `agent_events` is the record; the state columns of `tasks` and `run` change with it, in one transaction. */
export interface Tables {
  /** `resumed` is the last event before the run was last resumed. */
  run: { paused: number; resumed: number; calls: number; tokens: number; cost: number };
  tasks: {
    id: number;
    name: string;
    parent: string | null;
    role: string;
    depth: number;
    awaited: number;
    dispatched: number;
    sender: string | null;
    archived: Generated<number>;
    held: Generated<number>;
    agent: number;
    status: Status;
    summary: string;
    event: number;
    since: string;
    collected_by: string | null;
    handle: string | null;
    wake: string | null;
  };
  agents: { id: number; task: number };
  agent_events: {
    id: number;
    agent: number;
    ts: string;
    status: Status | "collected";
    source: Actor;
    summary: string;
    key: string | null;
  };
  model_calls: {
    id: number;
    agent: number;
    seq: number;
    ts: string;
    ended: string | null;
    model: string;
    status: "open" | "answered" | "failed";
    input_tokens: Generated<number>;
    output_tokens: Generated<number>;
    cached_tokens: Generated<number>;
    estimated: Generated<number>;
    cost: number | null;
  };
  /** `age_ms` is how long the holder had held it at its last renewal. `why` explains an end that was not the worker's own. */
  leases: {
    agent: number;
    state: "offered" | "held" | "revoked" | "ended";
    host: string | null;
    age_ms: number;
    why: string | null;
  };
  activity: { id: number; agent: number; ts: string; text: string };
}

export type Db = Kysely<Tables>;

/** Computes the id of a new row. A sequence would leave gaps, and a fork relies on there being none. */
export function nextId(table: keyof Tables): RawBuilder<number> {
  return sql`(select coalesce(max(id), 0) + 1 from ${sql.table(table)})`;
}

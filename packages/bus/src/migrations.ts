import { sql, type ColumnDefinitionBuilder, type Kysely } from "kysely";
import { Migrator, type Migration } from "kysely/migration";
import type { Db } from "./schema.ts";

const id = (column: ColumnDefinitionBuilder) => column.primaryKey();
const required = (column: ColumnDefinitionBuilder) => column.notNull();
const zero = (column: ColumnDefinitionBuilder) => column.notNull().defaultTo(0);
const agent = (column: ColumnDefinitionBuilder) => column.notNull().references("agents.id");

async function createTables(db: Kysely<unknown>): Promise<void> {
  const table = (name: string) => db.schema.createTable(name).addColumn("id", "integer", id);
  const log = (name: string) => table(name).addColumn("agent", "integer", agent).addColumn("ts", "text", required);
  const index = (name: string, on: string) => db.schema.createIndex(name).on(on);
  const statements = [
    table("run")
      .addColumn("paused", "integer", zero)
      .addColumn("resumed", "integer", zero)
      .addColumn("calls", "integer", zero)
      .addColumn("tokens", "bigint", zero)
      .addColumn("cost", "double precision", zero),
    table("tasks")
      .addColumn("name", "text", (column) => column.notNull().unique())
      .addColumn("parent", "text")
      .addColumn("role", "text", required)
      .addColumn("depth", "integer", required)
      .addColumn("awaited", "integer", required)
      .addColumn("dispatched", "integer", zero)
      .addColumn("sender", "text")
      .addColumn("archived", "integer", zero)
      .addColumn("held", "integer", zero)
      .addColumn("agent", "integer", required)
      .addColumn("status", "text", required)
      .addColumn("summary", "text", required)
      .addColumn("event", "bigint", required)
      .addColumn("since", "text", required)
      .addColumn("collected_by", "text")
      .addColumn("handle", "text")
      .addColumn("wake", "text"),
    table("agents").addColumn("task", "integer", (column) => column.notNull().references("tasks.id")),
    log("agent_events")
      .addColumn("status", "text", required)
      .addColumn("source", "text", required)
      .addColumn("summary", "text", required)
      .addColumn("key", "text"),
    log("model_calls")
      .addColumn("seq", "integer", required)
      .addColumn("ended", "text")
      .addColumn("model", "text", required)
      .addColumn("status", "text", required)
      .addColumn("input_tokens", "bigint", zero)
      .addColumn("output_tokens", "bigint", zero)
      .addColumn("cached_tokens", "bigint", zero)
      .addColumn("estimated", "integer", zero)
      .addColumn("cost", "double precision"),
    log("activity").addColumn("text", "text", required),
    db.schema
      .createTable("leases")
      .addColumn("agent", "integer", (column) => agent(column).primaryKey())
      .addColumn("state", "text", required)
      .addColumn("host", "text")
      .addColumn("age_ms", "bigint", required)
      .addColumn("why", "text"),
    index("leases_by_state", "leases").column("state"),
    // A task's name is its folder's, and some file systems ignore case.
    index("tasks_by_folder", "tasks")
      .unique()
      .expression(sql`lower(name)`),
    index("tasks_by_status", "tasks").columns(["status", "dispatched", "event"]),
    index("tasks_by_parent", "tasks").columns(["parent", "collected_by", "status", "event"]),
    index("events_by_key", "agent_events").column("key"),
    index("calls_by_agent", "model_calls").columns(["agent", "seq"]),
  ];
  for (const statement of statements) await statement.execute();
  await sql`insert into run (id) values (1)`.execute(db);
}

/** A released migration never changes. To change the schema, add one. */
const MIGRATIONS: Record<string, Migration> = { "0001-tables": { up: createTables } };

/** Applies the migrations that the database lacks, and gives their names. */
export async function migrate(db: Db): Promise<readonly string[]> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
  const { error, results = [] } = await migrator.migrateToLatest();
  if (error !== undefined) throw error;
  return results.map((result) => result.migrationName);
}

/** How a database's schema compares with the one that this version writes. */
export type SchemaState = "empty" | "older" | "current" | "newer";

export async function readSchemaState(db: Db): Promise<SchemaState> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some((table) => table.name === "kysely_migration")) return "empty";
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  if (rows.some(({ name }) => !(name in MIGRATIONS))) return "newer";
  if (rows.length === 0) return "empty";
  return rows.length < Object.keys(MIGRATIONS).length ? "older" : "current";
}

import { errorCode, errorMessage } from "@ancalagon/fs";
import {
  CompiledQuery,
  Kysely,
  PostgresDialect,
  PostgresIntrospector,
  sql,
  type DatabaseConnection,
  type Driver,
  type QueryResult,
  type TableMetadata,
} from "kysely";
import {
  Client,
  escapeIdentifier,
  escapeLiteral,
  Pool,
  TypeOverrides,
  types,
  type ClientConfig,
  type PoolClient,
  type QueryResultRow,
} from "pg";
import { BusError } from "./errors.ts";
import { listUrlsToTry, WRONG_ABOUT_TLS } from "./postgres-tls.ts";
import type { Db, Tables } from "./schema.ts";

/** Where a bus is in Postgres. Each run has a schema of its own, so one database holds many. */
export interface PostgresPlace {
  readonly url: string;
  readonly schema: string;
}

/** A process that freezes inside a transaction holds up its whole run, until the server ends its session after this long. */
const FROZEN_MS = 5000;
const CONNECT_MS = 10_000;
const IDLE_MS = 10_000;

const SESSIONS = {
  write: `set default_transaction_isolation = 'read committed'; set idle_in_transaction_session_timeout = ${FROZEN_MS}`,
  read: "begin isolation level repeatable read read only",
};

/** `pg` gives bigints and sums as text. Ours are all safe as numbers. */
const NUMBERS = new TypeOverrides();
for (const type of [types.builtins.INT8, types.builtins.NUMERIC]) NUMBERS.setTypeParser(type, Number);

/** Postgres has no NUL in text, and a model may write one. */
const toStorable = (value: unknown) => (typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value);

function throwBusError(cause: unknown): never {
  const hint =
    errorCode(cause) === "ERR_INVALID_URL" ? " In a password, percent-encode characters such as / and #." : "";
  throw new BusError(`The bus in Postgres failed: ${errorMessage(cause) || errorCode(cause)}.${hint}`, { cause });
}

class PostgresConnection implements DatabaseConnection {
  readonly client: PoolClient;

  constructor(client: PoolClient) {
    this.client = client;
  }

  async executeQuery<Row>({ sql: text, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const result = await this.client.query<Row & QueryResultRow>(text, parameters.map(toStorable)).catch(throwBusError);
    return { rows: result.rows, numAffectedRows: BigInt(result.rowCount ?? 0) };
  }

  streamQuery(): never {
    throw new TypeError("The bus streams no query.");
  }
}

/** Takes the pool's connection. If the server wants it made the other way, with TLS or without, the pool turns to `otherUrl`. */
async function checkOut(pool: Pool, otherUrl: string | undefined): Promise<PoolClient> {
  try {
    return await pool.connect();
  } catch (error) {
    if (otherUrl === undefined || !WRONG_ABOUT_TLS.test(errorMessage(error))) throw error;
    pool.options.connectionString = otherUrl;
    return pool.connect();
  }
}

/** As in SQLite, a run's transactions take turns. That is what makes a check hold until its write, and ids rise in commit order. */
function createDriver(pool: Pool, schema: string, session: string, otherUrl: string | undefined): Driver {
  const statement = (text: string) => async (connection: DatabaseConnection) => {
    await connection.executeQuery(CompiledQuery.raw(text));
  };
  let known: PoolClient | undefined;
  const turn = `select pg_advisory_xact_lock(hashtextextended(${escapeLiteral(schema)}, 0))`;
  return {
    init: () => Promise.resolve(),
    async acquireConnection() {
      const client = await checkOut(pool, otherUrl).catch(throwBusError);
      if (client !== known) {
        await client.query(`${session}; set search_path = ${escapeIdentifier(schema)}`).catch((error: unknown) => {
          client.release(true);
          throwBusError(error);
        });
      }
      known = client;
      return new PostgresConnection(client);
    },
    beginTransaction: statement(`begin; ${turn}`),
    commitTransaction: statement("commit"),
    // This fails only when the session is gone. It has then rolled back, and the complaint would hide the cause.
    rollbackTransaction: (connection) => statement("rollback")(connection).catch(() => undefined),
    releaseConnection: (connection: PostgresConnection) => Promise.resolve(connection.client.release()),
    destroy: () => pool.end(),
  };
}

/** Kysely's own introspector reads every column of every schema, which would make each run slower to open than the last. */
class SchemaIntrospector extends PostgresIntrospector {
  readonly #db: Db;

  constructor(db: Db) {
    super(db);
    this.#db = db;
  }

  override async getTables(): Promise<TableMetadata[]> {
    const names = sql<{ name: string }>`select tablename as name from pg_tables where schemaname = current_schema()`;
    return (await names.execute(this.#db)).rows.map(({ name }) => ({
      name,
      isView: false,
      isForeign: false,
      columns: [],
    }));
  }
}

/** Limits the time to connect. The same setting on the pool would also limit the wait for a turn on its one connection. */
class TimedClient extends Client {
  constructor(config?: ClientConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_MS });
    // The query in hand, or the next, fails with the same error. With no listener, the error would end the process.
    this.on("error", () => undefined);
  }
}

/** Connects to a run's schema, which need not exist yet. */
export function connect({ url, schema }: PostgresPlace, purpose: keyof typeof SESSIONS): Db {
  const [connectionString, otherUrl] = listUrlsToTry(url, process.env.PGSSLMODE);
  const pool = new Pool({
    Client: TimedClient,
    connectionString,
    types: NUMBERS,
    max: 1,
    keepAlive: true,
    // A read-only snapshot lasts only as long as its connection.
    idleTimeoutMillis: purpose === "read" ? 0 : IDLE_MS,
  });
  // The pool drops an idle connection that breaks, and makes another for the next query.
  pool.on("error", () => undefined);
  const dialect = Object.assign(new PostgresDialect({ pool }), {
    createDriver: () => createDriver(pool, schema, SESSIONS[purpose], otherUrl),
    createIntrospector: (db: Db) => new SchemaIntrospector(db),
  });
  return new Kysely<Tables>({ dialect });
}

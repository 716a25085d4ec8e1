import { setImmediate } from "node:timers/promises";
import type { PurePath } from "@ancalagon/fs";
import Database from "better-sqlite3";
import {
  CompiledQuery,
  Kysely,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type SqliteDatabase,
  type SqliteStatement,
} from "kysely";
import type { Db, Tables } from "./schema.ts";
import { registerConnection, takeSnapshot } from "./snapshot.ts";

const BUSY_TIMEOUT_MS = 60_000;

/** This settles when every connection in this process that has asked for a turn has had it. */
let queue = Promise.resolve();

/** SQLite answers at once, so a loop that awaits nothing else would keep every timer, signal and socket waiting. */
const TURNS_PER_YIELD = 100;
let turns = 0;

class ImmediateDriver extends SqliteDriver {
  #release: () => void = () => undefined;

  /** SQLite waits for a lock by blocking the thread, so a holder in the same process could never let go. */
  override async acquireConnection(): Promise<DatabaseConnection> {
    const [earlier, turn] = [queue, Promise.withResolvers<void>()];
    queue = turn.promise;
    await earlier;
    if (++turns % TURNS_PER_YIELD === 0) await setImmediate();
    this.#release = turn.resolve;
    return super.acquireConnection();
  }

  override releaseConnection(): Promise<void> {
    this.#release();
    return super.releaseConnection();
  }

  /** A plain BEGIN that reads and then writes fails at once when another process wrote in between, timeout or not. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  /** After a full disk SQLite has already rolled back, and the complaint about that would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await super.rollbackTransaction(connection).catch((error: unknown) => {
      if (!String(error).includes("no transaction is active")) throw error;
    });
  }
}

/** Runs each migration in a transaction, so that a crash cannot leave half a migration. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Compiling a statement costs more than running it, and every tick and turn runs the same few. */
function reuseStatements(database: SqliteDatabase): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => database.close(),
    prepare(sql) {
      const statement = statements.get(sql) ?? database.prepare(sql);
      statements.set(sql, statement);
      return statement;
    },
  };
}

/** Opens the SQLite file at `path`, creating it if need be. A commit is safe from a loss of power once the log has been synced. */
export function connect(path: PurePath): Db {
  const database = new Database(path.text, { timeout: BUSY_TIMEOUT_MS });
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = NORMAL");
  registerConnection(database, path);
  return createDb(database);
}

/** Opens a copy of the SQLite file at `path` that cannot be changed, and leaves the file's folder as it is. */
export function connectToCopy(path: PurePath): Db {
  return createDb(takeSnapshot(path));
}

function createDb(file: Database.Database): Db {
  const database = reuseStatements(file);
  const dialect = Object.assign(new SqliteDialect({ database }), {
    createDriver: () => new ImmediateDriver({ database }),
    createAdapter: () => new TransactionalAdapter(),
  });
  return new Kysely<Tables>({ dialect });
}

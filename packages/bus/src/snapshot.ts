import { catchCodes, DISK, withScratchFolder, type PurePath } from "@ancalagon/fs";
import Database from "better-sqlite3";

/** A log's header changes whenever the log starts afresh. */
const LOG_HEADER = { offset: 0, length: 32 };

/** Two bytes of a database's header say whether it has a log. A database in memory must have none. */
const JOURNAL_MODE_AT = 18;
const NO_LOG = [1, 1];

const MOST_TRIES = 100;

/** The connections that this process has made, each with the real path of its file. */
const connections = new Map<Database.Database, string>();

/** Makes `takeSnapshot` read `path` through `database` for as long as it is open. */
export function registerConnection(database: Database.Database, path: PurePath): void {
  for (const known of connections.keys()) if (!known.open) connections.delete(known);
  connections.set(database, DISK.realPath(path).text);
}

export const locateLog = (path: PurePath) => path.parent.join(`${path.name}-wal`);

function readIfPresent(path: PurePath, range?: typeof LOG_HEADER): Buffer {
  return catchCodes(["ENOENT"], () => DISK.readBytes(path, range), Buffer.alloc(0));
}

/**
 * Reads the database and its log as they could have been at one moment. The database changes only by taking pages from the log, so however
 * torn its copy is, a later copy of the same log mends it.
 */
function readBothFiles(path: PurePath): { database: Buffer; log: Buffer } {
  const epoch = () => readIfPresent(locateLog(path), LOG_HEADER).toString("hex") || JSON.stringify(DISK.stat(path));
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const before = epoch();
    const files = { database: readIfPresent(path), log: readIfPresent(locateLog(path)) };
    if (epoch() === before) return files;
  }
  throw Object.assign(new Error(`${path.text} changed every time that it was read`), { code: "SQLITE_BUSY" });
}

function mergeLog(path: PurePath): Buffer {
  const { database, log } = readBothFiles(path);
  if (log.length === 0) return database;
  return withScratchFolder((folder) => {
    const copy = folder.join(path.name);
    DISK.writeCopy(copy, database);
    DISK.writeCopy(locateLog(copy), log);
    const opened = new Database(copy.text);
    try {
      return opened.serialize();
    } finally {
      opened.close();
    }
  });
}

/**
 * Makes a read-only copy in memory of the database at `path`. Opening the file itself, even to read, would make or change the
 * two files beside it, and closing it could move a crashed run's log into it.
 */
export function takeSnapshot(path: PurePath): Database.Database {
  const real = DISK.realPath(path);
  // Closing any descriptor of a file drops every lock that the process has on it, so an open connection makes the copy.
  const open = [...connections].find(([known, name]) => known.open && name === real.text)?.[0];
  const image = open ? open.serialize() : mergeLog(real);
  if (image.length === 0) return new Database(":memory:").exec("pragma query_only = true");
  if (image.length > JOURNAL_MODE_AT + NO_LOG.length) image.set(NO_LOG, JOURNAL_MODE_AT);
  return new Database(image, { readonly: true });
}

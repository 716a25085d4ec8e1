import { errorCode, type PurePath } from "@ancalagon/fs";
import Database from "better-sqlite3";

/** A connection that is garbage-collected silently drops its lock, so each is kept here. */
const held = new Set<Database.Database>();

/** This wait outlasts another process that is only checking the lock. */
const LOCK_WAIT_MS = 300;

/**
 * Takes a run's lock and gives the function that releases it, or undefined when another process holds it. Node has no
 * flock, so the lock is an exclusive transaction on a file of its own, which the OS frees however the holder dies.
 * Nothing else in the holding process may open that file: closing any descriptor of it would drop the lock.
 */
export function tryLock(path: PurePath, waitMs = LOCK_WAIT_MS): (() => void) | undefined {
  const database = new Database(path.text, { timeout: waitMs });
  try {
    database.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    database.close();
    if (errorCode(error) === "SQLITE_BUSY") return undefined;
    throw error;
  }
  held.add(database);
  return () => {
    held.delete(database);
    database.close();
  };
}

/** Returns true if the lock is held just now. It only reads, so it works on a read-only folder and beside others who ask. */
export function isLocked(path: PurePath): boolean {
  const database = new Database(path.text, { timeout: 0, readonly: true });
  try {
    database.pragma("schema_version");
    return false;
  } catch (error) {
    if (errorCode(error) === "SQLITE_BUSY") return true;
    throw error;
  } finally {
    database.close();
  }
}

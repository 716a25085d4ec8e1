import { errorCode } from "@ancalagon/fs";
import { sql } from "kysely";
import { BusError } from "./errors.ts";
import { nextId, type Db } from "./schema.ts";

const UNIQUE_VIOLATION = "23505";

/**
 * Adds lines of progress in one statement. A transaction would hold up the run whenever a tool blocked its worker in the
 * middle of it. Of two writers that pick the same ids in Postgres, the later one picks again.
 */
export async function addActivity(db: Db, agent: number, ts: string, lines: readonly string[]): Promise<void> {
  const rows = lines.map((text, index) => ({ id: sql<number>`${nextId("activity")} + ${index}`, agent, ts, text }));
  try {
    await db.insertInto("activity").values(rows).execute();
  } catch (error) {
    if (!(error instanceof BusError && errorCode(error.cause) === UNIQUE_VIOLATION)) throw error;
    await addActivity(db, agent, ts, lines);
  }
}

import { setImmediate } from "node:timers/promises";
import { CompiledQuery } from "kysely";
import type { Db } from "./schema.ts";

/** Makes a change wholly or not at all, with all other changes held off. It resolves once the change is committed. */
export type Atomically = <T>(change: (tx: Db) => Promise<T>) => Promise<T>;

const [SAVE, UNDO] = [CompiledQuery.raw("savepoint change"), CompiledQuery.raw("rollback to savepoint change")];

/** Changes that share a transaction, and that transaction. */
interface Batch {
  readonly changes: ((tx: Db) => Promise<void>)[];
  readonly committed: Promise<void>;
}

/** Changes that are asked for while a transaction waits to begin all go into it, in order. One that throws is undone alone. */
export function shareTransactions(db: Db): Atomically {
  let waiting: Batch | undefined;

  function openBatch(): Batch {
    const changes: Batch["changes"] = [];
    function close(): void {
      if (waiting?.changes === changes) waiting = undefined;
    }
    async function makeAll(tx: Db): Promise<void> {
      close();
      for (const change of changes) await change(tx);
    }
    // Whatever else is ready to run goes first, and may add its changes.
    const committed = setImmediate().then(() => db.transaction().execute(makeAll));
    return { changes, committed: committed.finally(close) };
  }

  return async <T>(change: (tx: Db) => Promise<T>) => {
    const { changes, committed } = (waiting ??= openBatch());
    let made: Promise<T> | undefined;
    changes.push(async (tx) => {
      const isShared = changes.length > 1;
      if (isShared) await tx.executeQuery(SAVE);
      try {
        await (made = change(tx));
      } catch (error) {
        if (!isShared) throw error;
        // A fault of the database has ended the whole transaction, and is then the cause to give for every change.
        await tx.executeQuery(UNDO).catch(() => Promise.reject(error));
      }
    });
    await committed;
    if (!made) throw new TypeError("A transaction that commits has made each of its changes.");
    return made;
  };
}

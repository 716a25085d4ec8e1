import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { catchCodes } from "./errors.ts";
import { openFile } from "./exact.ts";
import type { PurePath } from "./pure-path.ts";

/** The latest sync that was asked for of each path, until it ends. */
const latest = new Map<string, { readonly done: Promise<void>; hasBegun: boolean }>();

function syncInThread(path: PurePath): Promise<void> {
  return new Promise((resolve, reject) => {
    const descriptor = catchCodes(["ENOENT"], () => openFile(path, fs.constants.O_RDONLY), undefined);
    if (descriptor === undefined) return resolve();
    fs.fsync(descriptor, (error) => {
      fs.closeSync(descriptor);
      if (error) reject(Object.assign(error, { message: `${error.message} '${path.text}'` }));
      else resolve();
    });
  });
}

/**
 * Syncs a file or a folder without blocking. A sync that has begun may have missed the caller's writes, so all who ask
 * meanwhile share the one that follows it.
 */
export function shareSync(path: PurePath): Promise<void> {
  const earlier = latest.get(path.text);
  if (earlier && !earlier.hasBegun) return earlier.done;
  async function run(): Promise<void> {
    try {
      // The system reports a lost write only once, so those who waited behind a failed sync fail with it.
      await earlier?.done;
      // Whatever else is ready to run goes first, and may ask for this sync too.
      await setImmediate();
      own.hasBegun = true;
      await syncInThread(path);
    } finally {
      if (latest.get(path.text) === own) latest.delete(path.text);
    }
  }
  const own = { done: run(), hasBegun: false };
  latest.set(path.text, own);
  return own.done;
}

import { isLocked, tryLock } from "@ancalagon/bus";
import { UsageError } from "@ancalagon/config";
import { runFiles } from "@ancalagon/contracts";
import { DISK, type PurePath } from "@ancalagon/fs";
import { commandFor } from "../commands.ts";

/** Holds a run's lock while `use` runs, so that there is never a second supervisor. */
export async function withLock<T>(dir: PurePath, use: () => Promise<T>): Promise<T> {
  const release = tryLock(runFiles(dir).lock);
  if (!release) {
    throw new UsageError(
      `Another supervisor is already running ${dir.text}, and a run has only one. To see how it is going:\n  ${commandFor(dir, "status")}`,
    );
  }
  try {
    return await use();
  } finally {
    release();
  }
}

/** Whether a supervisor holds the run's lock just now. */
export function isSupervised(dir: PurePath): boolean {
  const { lock } = runFiles(dir);
  return DISK.stat(lock).kind !== "missing" && isLocked(lock);
}

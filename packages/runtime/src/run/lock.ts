import { isLocked, tryLock } from "@ancalagon/bus";
import { UsageError } from "@ancalagon/config";
import type { RunFolder } from "@ancalagon/store";
import { formatRunCommand } from "../commands.ts";

/** Takes a run's lock until the result is disposed of, so that there is never a second supervisor. */
export function lockRun(folder: RunFolder): Disposable {
  const release = tryLock(folder.paths.lock);
  if (release) return { [Symbol.dispose]: release };
  throw new UsageError(
    `Another supervisor is already running ${folder.dir.text}, and a run has only one. To see how it is going:\n  ${formatRunCommand(folder, "status")}`,
  );
}

/** Returns whether a supervisor holds the run's lock just now. */
export function isSupervised({ fs, paths }: RunFolder): boolean {
  return fs.stat(paths.lock).kind !== "missing" && isLocked(paths.lock);
}

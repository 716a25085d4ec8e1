import { isDeepStrictEqual } from "node:util";
import { UsageError } from "@ancalagon/config";
import { ROOT, type RunPlace } from "@ancalagon/contracts";
import { errorCode, PurePath } from "@ancalagon/fs";
import { openRunFolder, pickCopiedAttempts, type RunFolder } from "@ancalagon/store";
import { formatRunCommand } from "../commands.ts";
import type { Run } from "../contexts.ts";

/** Returns whether another run is now at `former`. None is after a move, or when both paths lead to one folder. */
function isOtherRunAt(former: RunFolder, { fs, dir, paths }: RunFolder): boolean {
  if (former.dir.equals(dir)) return false;
  try {
    const theirs = fs.stat(former.paths.config);
    // No way of copying keeps a file's `ctimeMs`.
    return theirs.kind === "file" && !isDeepStrictEqual(theirs, fs.stat(paths.config));
  } catch (error) {
    // The folder is another user's, and so are its workers.
    if (errorCode(error) === "EACCES") return true;
    throw error;
  }
}

/** Returns the run that the one in `folder` is a copy of, if that is still there. */
function findOriginal(folder: RunFolder, place: RunPlace | undefined): RunFolder | undefined {
  const former = place && openRunFolder(folder.fs, PurePath.of(place.dir));
  return former && isOtherRunAt(former, folder) ? former : undefined;
}

/** Refuses a copy of a run whose bus is in Postgres. Whatever the copy did to that bus would be done to the original. */
export function refuseSharedBus(folder: RunFolder): void {
  const { fs, dir, busAddress, place } = folder;
  const original = busAddress.exists() ? findOriginal(folder, place.find()) : undefined;
  if (!original?.busAddress.exists() || fs.readText(original.busAddress.path) !== fs.readText(busAddress.path)) return;
  throw new UsageError(
    `${dir.text} is a copy of ${original.dir.text}, and their bus in Postgres is that run's. \`ancalagon fork\` makes a run with a bus of its own. To see the original:\n  ${formatRunCommand(original, "status")}`,
  );
}

async function findInherited({ folder, bus, stored }: Run, place: RunPlace | undefined): Promise<number[]> {
  if (place && !findOriginal(folder, place)) return place.inherited;
  const started = (await bus.tasks({ statuses: ["running", "cancelled"] })).map(({ agent }) => agent);
  if (place) return started;
  // With no record only the files' times can tell a copy, and the clock of a shared mount cannot be trusted with that.
  if (started.length === 0 || stored.config.bus) return [];
  return pickCopiedAttempts(started, folder.fs.stat(folder.task(ROOT).spec.path).ctimeMs, await bus.eventsAfter(0));
}

/** Records where the run is, and returns the attempts that it has only as a copy of another. The caller holds its lock. */
export async function claimPlace(run: Run): Promise<ReadonlySet<number>> {
  const { dir, place } = run.folder;
  const known = place.find();
  const inherited = await findInherited(run, known);
  if (known?.dir !== dir.text) place.write({ dir: dir.text, inherited });
  return new Set(inherited);
}

import { isAmong, UNFINISHED } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import type { Host } from "../contexts.ts";
import { lookAtRun } from "./open-run.ts";
import { readRootStatus } from "./state/outcomes.ts";

// A side run is about the answer of another run, and lies in that run's folder as `<kind>-<number>`. It is a whole run of its
// own, so it cannot change that answer, and it never passes for the user's latest run.

function isOfKind(name: string, kind?: string): boolean {
  const found = /^([a-z-]+)-\d{1,9}$/.exec(name)?.[1];
  return found !== undefined && found === (kind ?? found);
}

export const FOLLOW_UP = "follow-up";

/** Returns the side runs in a run's folder, oldest first within each kind. A folder that a crash left half made is none. */
export function listSideRuns({ fs }: Pick<Host, "fs">, dir: PurePath, kind?: string): PurePath[] {
  if (fs.stat(dir).kind !== "folder") return [];
  return fs
    .list(dir)
    .filter((entry) => entry.kind === "folder" && isOfKind(entry.name, kind))
    .map(({ name }) => dir.join(name))
    .filter((side) => openRunFolder(fs, side).isRun())
    .toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** Returns the run that a follow-up is one of. Any other run is its own. */
export function findFollowedRun({ fs }: Pick<Host, "fs">, dir: PurePath): PurePath {
  return isOfKind(dir.name, FOLLOW_UP) && openRunFolder(fs, dir.parent).isRun() ? dir.parent : dir;
}

/** Returns a run's latest follow-up, unless that has answered or been cancelled. */
export async function findUnfinishedFollowUp(host: Host, dir: PurePath) {
  const runDir = listSideRuns(host, dir, FOLLOW_UP).at(-1);
  if (!runDir) return undefined;
  return lookAtRun(host, { runDir }, async (run) => {
    const status = await readRootStatus(run);
    return isAmong(UNFINISHED, status)
      ? { dir: runDir, question: run.stored.brief.goal, hasFailed: status === "failed" }
      : undefined;
  });
}

/** Returns the folder for the next side run of a kind. */
export function nameSideRun({ fs }: Host, dir: PurePath, kind: string): PurePath {
  const numbers = fs.list(dir).map(({ name }) => (isOfKind(name, kind) ? Number(name.slice(kind.length + 1)) : 0));
  return dir.join(`${kind}-${numbers.reduce((a, b) => Math.max(a, b), 0) + 1}`);
}

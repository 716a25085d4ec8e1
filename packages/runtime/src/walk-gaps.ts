// What a partial traversal is missing, and whether a later one has made up for it.
import { childName, runFiles } from "@ancalagon/contracts";
import type { Run } from "./run/open-run.ts";
import { findOutdatedAsks, nameAskTask, readAsks, readTaken, type AskLine, type WalkResult } from "./walks.ts";

/** A traversal that has answered. */
export interface EndedWalk {
  readonly kind: "walk";
  readonly name: string;
  /** The attempt that answered. A later attempt has a higher number. */
  readonly agent: number;
  readonly result: WalkResult;
}

type Lines = AskLine["shown"][number];

function listMissingAsks({ result: { coverage } }: EndedWalk): string[] {
  return [...coverage.unanswered, ...(coverage.forced ?? []), ...coverage.stale].map(({ task }) => task);
}

/** Whether a rerun would have something to ask. An ask whose lines could not be shown would only be refused again. */
export function canAskAgain({ host: { fs }, dir }: Run, walk: EndedWalk): boolean {
  const asks = readAsks(fs, runFiles(dir).task(walk.name));
  return listMissingAsks(walk).some((task) => asks.get(task)?.refused === undefined);
}

/** Whether `ranges`, which are of the same file, hold every one of the `wanted` lines. */
function holdsLines(ranges: readonly Lines[], wanted: Lines): boolean {
  let next = wanted.start_line;
  for (const { start_line, end_line } of ranges.toSorted((a, b) => a.start_line - b.start_line)) {
    if (start_line <= next) next = Math.max(next, end_line + 1);
  }
  return next > wanted.end_line;
}

/** Whether `later` is complete, and its files show that it covered each gap of `earlier`. */
export function standsInFor({ host: { fs }, dir }: Run, later: EndedWalk, earlier: EndedWalk): boolean {
  if (!later.result.complete || later.agent < earlier.agent) return false;
  const folderOf = runFiles(dir).task;
  const outdated = new Set(findOutdatedAsks(fs, dir, later.name));
  const answered = [...readAsks(fs, folderOf(later.name)).values()].filter(
    (ask) => ask.refused === undefined && !outdated.has(childName(later.name, nameAskTask(ask))),
  );
  const tasks = new Set(answered.map(({ task }) => task));
  const shown = Map.groupBy(
    answered.flatMap((ask) => ask.shown),
    ({ path }) => path,
  );
  const wasShown = (wanted: readonly Lines[] = []) =>
    wanted.length > 0 && wanted.every((lines) => holdsLines(shown.get(lines.path) ?? [], lines));

  const asks = readAsks(fs, folderOf(earlier.name));
  const shownEarlier = Map.groupBy(
    [...asks.values()].flatMap((ask) => ask.shown),
    ({ path }) => path,
  );
  const taken = new Set(readTaken(fs, folderOf(later.name)));
  const { unread, misread } = earlier.result.coverage;
  return (
    listMissingAsks(earlier).every((task) => tasks.has(task) || wasShown(asks.get(task)?.shown)) &&
    unread.every(({ path }) => taken.has(path)) &&
    misread.every(({ path }) => taken.has(path) || wasShown(shownEarlier.get(path)))
  );
}

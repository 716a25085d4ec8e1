import { taskFiles } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import { excluderFor } from "./exclusion.ts";
import { isForRuns, isLeftByRun, rememberBriefly } from "./leftovers.ts";

/** What a task's tools may touch. */
export interface Boundary {
  /** Where relative paths start. */
  readonly base: PurePath;
  readonly readRoots: readonly PurePath[];
  readonly writeRoots: readonly PurePath[];
  /** Hidden from a root that holds it, but not from a root that is it or lies inside it. */
  readonly home?: PurePath;
  /** Hidden, whatever the roots say. */
  readonly sealed?: readonly PurePath[];
  /** Never written, whatever the roots say. */
  readonly readOnly?: readonly PurePath[];
  /** Globs of what no tool may see, starting at `base` or at a root. They add to `DEFAULT_EXCLUDE`, and "!" takes one back. */
  readonly exclude?: readonly string[];
  /** The encoding of the files under study. The default is UTF-8. */
  readonly encoding?: string;
  /** When the work began, in milliseconds since 1970. A file under a write root that has changed since is no evidence. */
  readonly began?: number;
}

/** "hidden" is what a run keeps or has left, and is never mentioned. "excluded" is the user's, and may be counted. */
export type Standing = "outside" | "hidden" | "excluded" | "readable" | "protected" | "writable";

const TASK_STATE = /^(outcome-\d+\.json|stderr-\d+\.log|\w+\.jsonl\.torn)$/;

/** Judges real paths, with no link left in them, against a boundary. */
export function judgeFor(fs: FileSystem, boundary: Boundary, taskDir: PurePath): (real: PurePath) => Standing {
  const real = (paths: readonly PurePath[] = []) => paths.map((path) => fs.realPath(path));
  const writeRoots = real(boundary.writeRoots);
  const roots = [...real(boundary.readRoots), ...writeRoots];
  // A protected file that is reached through a link is lost with the link, too.
  const readOnly = (boundary.readOnly ?? []).flatMap((path) => [
    fs.realPath(path),
    fs.realPath(path.parent).join(path.name),
  ]);
  const own = fs.realPath(taskDir);
  const ownState = Object.values(taskFiles(own)).filter((file) => typeof file !== "function");
  const sealed = [...real(boundary.sealed), ...ownState];
  const home = fs.realPath(boundary.home ?? taskDir);
  const exclusionOf = excluderFor(fs, boundary);

  const isState = (path: PurePath) =>
    sealed.some((place) => path.isWithin(place)) || (path.parent.equals(own) && TASK_STATE.test(path.name));

  // What other runs left is hidden as the home is, unless a root was set on it in order to study it.
  const studiesRuns = rememberBriefly((root) => isForRuns(fs, root));
  const isLeftover = rememberBriefly((path) => isLeftByRun(fs, path));
  const passesLeftover = (root: PurePath, path: PurePath): boolean =>
    !path.equals(root) && (isLeftover(path) || passesLeftover(root, path.parent));

  return (path) => {
    const reaches = (root: PurePath) =>
      path.isWithin(root) &&
      (root.isWithin(home) || !path.isWithin(home)) &&
      (!passesLeftover(root, path) || studiesRuns(root));
    if (!roots.some((root) => path.isWithin(root))) return "outside";
    if (isState(path) || !roots.some(reaches)) return "hidden";
    if (exclusionOf(path)) return "excluded";
    if (!writeRoots.some(reaches)) return "readable";
    return readOnly.some((place) => path.isWithin(place)) ? "protected" : "writable";
  };
}

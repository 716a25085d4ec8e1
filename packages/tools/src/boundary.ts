import { DEFAULT_EXCLUDE, taskFiles } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import { globMatcher } from "./globs.ts";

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
  /** Globs of what no tool may see, starting at `base` or at a root. The default is `DEFAULT_EXCLUDE`. */
  readonly exclude?: readonly string[];
  /** How bytes become text when a call does not say. The default is UTF-8. */
  readonly encoding?: string;
}

export type Standing = "outside" | "hidden" | "excluded" | "readable" | "protected" | "writable";

const TASK_STATE = /^(outcome-\d+\.json|stderr-\d+\.log|\w+\.jsonl\.torn)$/;

/** Whether `exclude` names a path, or a folder above it. Links are not followed. */
export function excluderFor(fs: FileSystem, boundary: Boundary): (path: PurePath) => boolean {
  const { base, readRoots, writeRoots, exclude = DEFAULT_EXCLUDE } = boundary;
  const places = [base, ...readRoots, ...writeRoots].flatMap((place) => [place, fs.realPath(place)]);
  const starts = [...new Map(places.map((place) => [place.text, place])).values()];
  const realBase = fs.realPath(base);
  let matches: ReturnType<typeof globMatcher> | undefined;
  return (path) => {
    const inside = starts.filter((start) => path.isWithin(start)).map((start) => path.relativeTo(start));
    // A root may lie beside the config, as "../app", or be one file.
    const beside = path.isWithin(realBase) ? [] : [path.relativeTo(realBase), path.name];
    return (matches ??= globMatcher(exclude))([...inside, ...beside]);
  };
}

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
  const isExcluded = excluderFor(fs, boundary);

  const isState = (path: PurePath) =>
    sealed.some((place) => path.isWithin(place)) || (path.parent.equals(own) && TASK_STATE.test(path.name));

  return (path) => {
    const reaches = (root: PurePath) => path.isWithin(root) && (root.isWithin(home) || !path.isWithin(home));
    if (!roots.some((root) => path.isWithin(root))) return "outside";
    if (isState(path) || !roots.some(reaches)) return "hidden";
    if (isExcluded(path)) return "excluded";
    if (!writeRoots.some(reaches)) return "readable";
    return readOnly.some((place) => path.isWithin(place)) ? "protected" : "writable";
  };
}

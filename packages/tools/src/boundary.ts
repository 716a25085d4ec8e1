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
  /** The encoding of the files under study. The default is UTF-8. */
  readonly encoding?: string;
  /** When the work began, in milliseconds since 1970. A file under a write root that has changed since is no evidence. */
  readonly began?: number;
}

export type Standing = "outside" | "hidden" | "excluded" | "readable" | "protected" | "writable";

const TASK_STATE = /^(outcome-\d+\.json|stderr-\d+\.log|\w+\.jsonl\.torn)$/;

/** Whether `exclude` names a path, or a folder above it. Links are not followed. */
export function excluderFor(fs: FileSystem, boundary: Boundary): (path: PurePath) => boolean {
  const { base, readRoots, writeRoots, exclude = DEFAULT_EXCLUDE } = boundary;
  const starts = [base, ...readRoots, ...writeRoots].flatMap((place) => {
    const shown = place.relativeTo(base);
    const real = fs.realPath(place);
    return (real.equals(place) ? [place] : [place, real]).map((start) => ({ start, shown }));
  });
  let matches: ReturnType<typeof globMatcher> | undefined;
  return (path) => {
    const names = starts.flatMap(({ start, shown }) => {
      if (path.equals(start)) return shown === "." ? [] : [shown, path.name];
      if (!path.isWithin(start)) return [];
      const inner = path.text.slice(start.text.length).replace(/^\//, "");
      return shown === "." ? [inner] : [inner, `${shown}/${inner}`];
    });
    return (matches ??= globMatcher(exclude))([...new Set(names)]);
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

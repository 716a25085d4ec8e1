import { DEFAULT_EXCLUDE, listViewTops, locateViewed } from "@ancalagon/contracts";
import { tryTo, type FileSystem, type PurePath } from "@ancalagon/fs";
import type { Boundary } from "./boundary.ts";
import { foldCase, parseGlobs, type GlobRule } from "./globs.ts";
import { isRepository, rememberBriefly } from "./leftovers.ts";

/** A path is excluded because the boundary's `exclude` lists it, or because such paths are hidden by default. */
export type Exclusion = "listed" | "default";

/** Editors, patches, gzip and people add these to the name of a file when they keep a copy of it. */
const COPY_MARK =
  /(\.~\d+~|\.un~|~|,v|\.gz|\.sw[a-px]|\.kate-swp|[._-](bak|backup|bkp|old|orig|save|rej|tmp|copy)([._-]?\d[\d._-]*)?| copy( \d+)?| \(\d+\)|\.\d[\d._-]*)$/;

/** A browser or a file manager puts these ahead of the extension. */
const INNER_COPY_MARK = /( \(\d+\)| copy( \d+)?| - copy)(?=\.\w+$)/;

/** Returns the names that a file may be a copy of, such as ".npmrc" for ".npmrc.bak", "#.npmrc#" and ".npmrc.swp". */
function listOriginalNames(name: string): string[] {
  const bare = name
    .replace(/^#(.+)#$/s, "$1")
    .replace(COPY_MARK, "")
    .replace(INNER_COPY_MARK, "");
  if (bare === name || bare === "") return [];
  // Vim puts a dot ahead of a name that has none.
  return [bare, ...(bare.startsWith(".") ? [bare.slice(1)] : []), ...listOriginalNames(bare)];
}

/** Returns the paths that a path may be a copy of. */
function listOriginalPaths(path: string): string[] {
  const start = path.lastIndexOf("/") + 1;
  return listOriginalNames(path.slice(start)).map((name) => path.slice(0, start) + name);
}

/** Returns the globs that one with braces stands for. */
function expandBraces(glob: string): string[] {
  const [, before, inner = "", after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  if (before === undefined) return [glob];
  return inner.split(",").flatMap((choice) => expandBraces(`${before}${choice}${after}`));
}

/** Each default is a rule of its own, since a plain one is seldom compiled, and to compile them all takes longer than a turn. */
const parseDefaults = () =>
  parseGlobs([...new Set(DEFAULT_EXCLUDE.flatMap(expandBraces))].map((glob) => glob.replace(/^!?/, "$&**/")));

let defaults: readonly GlobRule[] | undefined;

function hasSecretName(path: PurePath): boolean {
  // No default has more than three parts.
  const tail = foldCase(path.text.split("/").slice(1).slice(-3).join("/"));
  const rules = (defaults ??= parseDefaults());
  return [tail, ...listOriginalPaths(tail)].some((name) => rules.findLast((rule) => rule.names(name))?.selects);
}

/** Returns a function that says why a path, a folder above it or a file that it is derived from is excluded. That function follows no link. */
export function createExcluder(fs: FileSystem, boundary: Boundary): (path: PurePath) => Exclusion | undefined {
  const { base, readRoots, writeRoots, exclude = [] } = boundary;
  const starts = [base, ...readRoots, ...writeRoots].flatMap((place) => {
    const shown = place.relativeTo(base);
    const real = fs.realPath(place);
    return (real.equals(place) ? [place] : [place, real]).map((start) => ({ start, shown }));
  });
  const bases = [base, fs.realPath(base)];
  const rules = parseGlobs(exclude);

  const listViews = (path: PurePath) =>
    listViewTops(path).filter((top) => tryTo(() => fs.stat(top).kind) === "missing");

  /** Returns every relative path by which a glob may know `path`. */
  function listNames(path: PurePath): string[] {
    const names = starts.flatMap(({ start, shown }) => {
      if (path.equals(start)) return shown === "." ? [] : [shown, path.name];
      if (!path.isWithin(start)) return [];
      const inner = path.text.slice(start.text.length).replace(/^\//, "");
      return shown === "." ? [inner] : [inner, `${shown}/${inner}`];
    });
    // An archive of the project has the project's paths, so a glob also starts at the top of each view.
    const inViews = listViews(path).flatMap((top) => (top.equals(path) ? [] : path.relativeTo(top)));
    return [...new Set([...names, ...inViews])].map(foldCase);
  }

  function isListed(path: PurePath): boolean {
    if (rules.length === 0) return false;
    const names = listNames(path);
    const findLastRule = (paths: readonly string[]) => rules.findLast((rule) => paths.some((one) => rule.covers(one)));
    const own = findLastRule(names);
    if (own) return own.selects;
    // A folder with such a name is more often another version, as v1.1 is of v1.
    const isCopy = findLastRule(names.flatMap(listOriginalPaths))?.selects ?? false;
    return isCopy && tryTo(() => fs.stat(path).kind) !== "folder";
  }

  /** A bare repository may have any name. One inside `.git` is hidden or shown with that folder. */
  function isBareRepository(path: PurePath): boolean {
    if (!starts.some(({ start }) => path.parent.isWithin(start)) || path.text.includes("/.git/")) return false;
    // No view is made in order to judge a path, so in one only the usual name tells.
    return isRepository(fs, path) || (path.suffix === ".git" && listViews(path).length > 0);
  }

  /** The deepest name that says anything decides, so taking back a folder does not uncover the keys in it. */
  function isHiddenByDefault(path: PurePath): boolean {
    if (bases.some((folder) => folder.isWithin(path))) return false;
    if (rules.some((rule) => !rule.selects && listNames(path).some((name) => rule.names(name)))) return false;
    return hasSecretName(path) || isFolderHidden(path.parent) || isBareRepository(path);
  }
  const isFolderHidden = rememberBriefly(isHiddenByDefault);

  return (path) => {
    const sources = [path, ...listViews(path).map(locateViewed)];
    if (sources.some(isListed)) return "listed";
    return sources.some(isHiddenByDefault) ? "default" : undefined;
  };
}

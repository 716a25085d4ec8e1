import { taskFiles, type ViewFileSystem } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import type { Boundary, Permission } from "./boundary.ts";
import type { createExcluder } from "./exclusion.ts";
import { hasOurName, isForRuns, isLeftByRun, rememberBriefly } from "./leftovers.ts";

/** Returns a test for the files that the layout puts in the real `taskDir`, and for their torn ends. */
function matchTaskFiles(taskDir: PurePath): (path: PurePath) => boolean {
  const files = Object.values(taskFiles(taskDir)).map((file) => (typeof file === "function" ? file(0) : file));
  return (path) => {
    if (!path.isWithin(taskDir)) return false;
    if (!path.parent.equals(taskDir)) return files.some((file) => path.isWithin(file));
    // The files of every attempt are compared with those of attempt 0.
    const unnumbered = taskDir.join(path.name.replace(/\d+/, "0"));
    return path.name.endsWith(".torn") || files.some((file) => file.equals(unnumbered));
  };
}

/** Returns the function that judges a real path, with no link left in it, against a boundary. `taskDir` is real too. It makes no view. */
export function createJudge(
  fs: FileSystem,
  views: Pick<ViewFileSystem, "findSource" | "isCache">,
  { findExclusion, ...boundary }: Boundary & { readonly findExclusion: ReturnType<typeof createExcluder> },
  taskDir: PurePath,
): (real: PurePath) => Permission {
  const resolve = (paths: readonly PurePath[] = []) => paths.map((path) => fs.realPath(path));
  const writeRoots = resolve(boundary.writeRoots);
  const roots = [...resolve(boundary.readRoots), ...writeRoots];
  // If a link leads to a protected file, the link is protected too, since replacing it would replace the file.
  const readOnly = (boundary.readOnly ?? []).flatMap((path) => [
    fs.realPath(path),
    fs.realPath(path.parent).join(path.name),
  ]);
  const sealed = resolve(boundary.sealed);
  const home = fs.realPath(boundary.home ?? taskDir);
  const isTaskFile = matchTaskFiles(taskDir);

  // What other runs left is hidden as the home is, unless a root was set on it in order to study it.
  const studiesRuns = rememberBriefly((root) => isForRuns(fs, root));
  const isLeftover = rememberBriefly((path) => isLeftByRun(fs, path));
  const passesLeftover = (root: PurePath, path: PurePath): boolean =>
    !path.equals(root) && (isLeftover(path) || passesLeftover(root, path.parent));

  /** In a view, what a run left is known by its name alone. */
  const hasLeftoverName = (path: PurePath, source: PurePath): boolean =>
    !path.equals(source.parent) &&
    !roots.some((root) => root.equals(path)) &&
    (hasOurName(path) || hasLeftoverName(path.parent, source));

  function judgeReal(path: PurePath): Permission {
    const holdsPath = (place: PurePath) => path.isWithin(place);
    const reaches = (root: PurePath) =>
      holdsPath(root) &&
      (root.isWithin(home) || !holdsPath(home)) &&
      (!passesLeftover(root, path) || studiesRuns(root));
    if (!roots.some(holdsPath)) return "outside";
    if (sealed.some(holdsPath) || isTaskFile(path) || views.isCache(path) || !roots.some(reaches)) return "hidden";
    if (findExclusion(path)) return "excluded";
    if (!writeRoots.some(reaches)) return "readable";
    return readOnly.some(holdsPath) ? "protected" : "writable";
  }

  return (path) => {
    const source = views.findSource(path);
    if (!source) return judgeReal(path);
    const permission = judgeReal(source);
    // A root may itself be a view, and its source then lies outside.
    if (permission === "hidden" || (permission === "outside" && !roots.some((root) => path.isWithin(root))))
      return permission;
    if (hasLeftoverName(path, source)) return "hidden";
    return findExclusion(path) ? "excluded" : "readable";
  };
}

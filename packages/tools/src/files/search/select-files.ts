import { TASK_PREFIX } from "@ancalagon/contracts";
import { errorCode, type Entry, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { omittable, Path } from "../../core/argument-schemas.ts";
import type { Permission } from "../../workspace/boundary.ts";
import { matchGlobs } from "../../workspace/globs.ts";
import { isGenuineLeftover } from "../../workspace/leftovers.ts";
import type { ResolvedPath, Workspace } from "../../workspace/workspace.ts";
import type { Skipped } from "./gaps.ts";

/** These arguments say which files a tool works through. */
export const Where = v.object({
  paths: omittable(v.array(Path), "Files or folders; the default is all that you may read"),
  globs: omittable(v.array(v.string()), 'Only files that match one of these, such as "*.c"; "!*.md" leaves files out'),
});
export type Where = v.InferOutput<typeof Where>;

/** A selection holds the files at or below one place that a call named. */
export interface FileSelection {
  readonly place: ResolvedPath;
  readonly files: readonly ResolvedPath[];
  readonly skipped: readonly Skipped[];
}

const MOST_FILES = 200_000;

const PASSED_OVER = new Set([".git", "node_modules"]);

function resolvePaths(workspace: Workspace, paths: readonly string[]): ResolvedPath[] {
  const listRoots = () =>
    workspace.roots.filter((root) => workspace.isVisible(root) && workspace.readable(root).stat.kind !== "missing");
  const wanted =
    paths.length === 0 ? listRoots() : paths.flatMap((at) => (workspace.isAboveRoots(at) ? listRoots() : [at]));
  return wanted.map((path) =>
    workspace.existing(path, workspace.readable(path).stat.kind === "folder" ? "folder" : "file"),
  );
}

/**
 * Returns whether a hidden path only looks like what a run left. A clone could hide its source in that way, so such a
 * path stays hidden but must be named in a result.
 */
export function isDoubtfulLeftover({ fs, boundary, taskDir }: Workspace, real: PurePath): boolean {
  const known = [boundary.home ?? taskDir, ...(boundary.sealed ?? [])].map((place) => fs.realPath(place));
  const isOurs = known.some((place) => real.isWithin(place)) || taskDir.isWithin(real) || real.isWithin(taskDir);
  return !isOurs && !isGenuineLeftover(fs, real);
}

/** Returns whether to take a file or enter a folder, given its path as it is shown and its path below the place named. */
type Selects = (names: [shown: string, inner: string], isFolder: boolean) => boolean;

function walk(workspace: Workspace, top: ResolvedPath, selects: Selects, seen: Set<string>): FileSelection {
  const files: ResolvedPath[] = [];
  const skipped: Skipped[] = [];
  const isOwn = top.shown.startsWith(TASK_PREFIX);

  function visit(folder: ResolvedPath, entry: Entry, inner: string): void {
    const { name, kind } = entry;
    const real = folder.real.join(name);
    const permission = isOwn ? "readable" : workspace.judgePath(real);
    const path = folder.shown === "." ? name : `${folder.shown}/${name}`;
    if (seen.has(real.text) || (permission === "hidden" && !isDoubtfulLeftover(workspace, real))) return;
    if (!selects([path, inner], kind === "folder")) return;
    const obstacle = findObstacle(entry, permission);
    if (obstacle) return void skipped.push({ path, ...obstacle });
    seen.add(real.text);
    if (kind === "folder") enter(workspace.inside(folder, name), `${inner}/`);
    else files.push(workspace.inside(folder, name));
  }

  function enter(folder: ResolvedPath, inner: string): void {
    const skip = (why: string) => void skipped.push({ kind: "unread", path: `${folder.shown}/`, why });
    if (files.length >= MOST_FILES) return skip("too many files");
    try {
      for (const entry of workspace.fs.list(folder.real)) visit(folder, entry, inner + entry.name);
    } catch (error) {
      if (!["EACCES", "EPERM", "ENAMETOOLONG"].includes(errorCode(error))) throw error;
      skip("unreadable");
    }
  }

  enter(top, "");
  return { place: top, files, skipped };
}

function findObstacle({ name, kind, isGarbled }: Entry, permission: Permission): Omit<Skipped, "path"> | undefined {
  if (permission === "excluded") return { kind: "excluded", why: "excluded" };
  if (permission === "hidden") return { kind: "passed over", why: "as it looks like another run's output" };
  if (isGarbled) return { kind: "unread", why: "unreadable" };
  if (kind === "other") return { kind: "passed over", why: "not regular files" };
  const mustBeNamed = kind === "link" || (kind === "folder" && PASSED_OVER.has(name));
  return mustBeNamed ? { kind: "passed over", why: "unless named in `paths`" } : undefined;
}

/**
 * Returns the files that `where` selects, each once and in a fixed order. Every path is judged before anything opens
 * it, so a tool that works from this list cannot give away an excluded file, even by the time it takes.
 */
export function selectFiles(
  workspace: Workspace,
  { paths, globs }: Where,
  passes: Selects = () => true,
): FileSelection[] {
  const rules = (globs ?? []).filter((glob) => glob !== "");
  const [taken, left] = [rules.filter((glob) => !glob.startsWith("!")), rules.filter((glob) => glob.startsWith("!"))];
  const matches = matchGlobs([...(taken.length > 0 ? taken : ["*"]), ...left]);
  const selects: Selects = (names, isFolder) => (isFolder || matches(names)) && passes(names, isFolder);
  const seen = new Set<string>();
  return resolvePaths(workspace, paths ?? []).flatMap((place) => {
    if (seen.has(place.real.text)) return [];
    seen.add(place.real.text);
    return place.stat.kind === "file" ? { place, files: [place], skipped: [] } : walk(workspace, place, selects, seen);
  });
}

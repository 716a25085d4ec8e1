import {
  locateView,
  locateViewed,
  TASK_PREFIX,
  VIEW_MARK,
  ViewRefusal,
  type PrepareOptions,
} from "@ancalagon/contracts";
import { errorCode, type Entry, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { omittable, Path } from "../../core/argument-schemas.ts";
import { allowsReading, type Permission } from "../../workspace/boundary.ts";
import { matchGlobs } from "../../workspace/globs.ts";
import { isGenuineLeftover } from "../../workspace/leftovers.ts";
import type { ResolvedPath, Workspace } from "../../workspace/workspace.ts";
import { explainUnread, type Skipped } from "./gaps.ts";
import { listLeftOut } from "./view-hints.ts";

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

/** By default a call spends about so long on making views. */
const VIEW_SECONDS = 60;

const PASSED_OVER = new Set([".git", "node_modules"]);

/** Lists the roots that there are. */
export function listRoots(workspace: Workspace): string[] {
  return workspace.roots.filter(
    (root) => workspace.isVisible(root) && workspace.readable(root).stat.kind !== "missing",
  );
}

function resolvePaths(workspace: Workspace, paths: readonly string[]): ResolvedPath[] {
  const wanted =
    paths.length === 0
      ? listRoots(workspace)
      : paths.flatMap((at) => (workspace.isAboveRoots(at) ? listRoots(workspace) : [at]));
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
  const isOurs =
    fs.isCache(real) || known.some((place) => real.isWithin(place)) || taskDir.isWithin(real) || real.isWithin(taskDir);
  return !isOurs && !isGenuineLeftover(fs, real);
}

/** A path as it is shown, and its path below the place named. */
type Names = [shown: string, inner: string];

export interface SelectOptions extends Pick<PrepareOptions, "onProgress"> {
  /** Returns whether to take a file, or to enter a folder. */
  readonly passes?: (names: Names, isFolder: boolean) => boolean;
  /** No more views are made after so long. */
  readonly seconds?: number;
}

/** All the walks of one call share this. */
interface Search extends PrepareOptions {
  readonly workspace: Workspace;
  readonly seen: Set<string>;
  selects(this: void, names: Names, kind: Entry["kind"] | "view", isInView: boolean): boolean;
}

/** Below a folder of a view, each file that has a view is replaced by what is in that. */
async function walk({ workspace, seen, selects, ...options }: Search, top: ResolvedPath): Promise<FileSelection> {
  const { fs } = workspace;
  const files: ResolvedPath[] = [];
  const skipped: Skipped[] = [];
  const nested: { readonly file: ResolvedPath; readonly inner: string }[] = [];
  const isOwn = top.shown.startsWith(TASK_PREFIX);
  const isInView = fs.findSource(top.real) !== undefined;

  function visit(folder: ResolvedPath, entry: Entry, inner: string): void {
    const { name, kind } = entry;
    const real = folder.real.join(name);
    const permission = isOwn ? "readable" : workspace.judgePath(real);
    const path = folder.shown === "." ? name : `${folder.shown}/${name}`;
    if (seen.has(real.text) || (permission === "hidden" && !isDoubtfulLeftover(workspace, real))) return;
    const hasView = isInView && kind === "file" && allowsReading(permission) && fs.describeView(real) !== undefined;
    if (!selects([path, inner], hasView ? "view" : kind, isInView)) return;
    const obstacle = findObstacle(entry, permission);
    if (obstacle) return void skipped.push({ path, ...obstacle });
    seen.add(real.text);
    if (kind === "folder") enter(workspace.inside(folder, name), `${inner}/`);
    else if (hasView) nested.push({ file: workspace.inside(folder, name), inner });
    else files.push(workspace.inside(folder, name));
  }

  function enter(folder: ResolvedPath, inner: string): void {
    const skip = (why: string) => void skipped.push({ kind: "unread", path: `${folder.shown}/`, why });
    if (files.length + nested.length >= MOST_FILES) return skip("too many files");
    try {
      for (const entry of fs.list(folder.real)) visit(folder, entry, inner + entry.name);
    } catch (error) {
      if (!["EACCES", "EPERM", "ENAMETOOLONG"].includes(errorCode(error))) throw error;
      skip("unreadable");
    }
  }

  /** A file whose view cannot be had is taken as it is. */
  function enterView({ file, inner }: (typeof nested)[number], isLate: boolean): void {
    const [path, real] = [file.shown + VIEW_MARK, locateView(file.real)];
    if (seen.has(real.text)) return;
    if (isLate)
      return void skipped.push({ kind: "unread", path, why: "as time ran out; call again to go on", byView: true });
    try {
      const view = { ...file, shown: path, real, stat: fs.stat(real) };
      enter(view, `${inner}${VIEW_MARK}/`);
      for (const one of listLeftOut(workspace, view)) skipped.push(one);
    } catch (error) {
      if (!(error instanceof ViewRefusal)) throw error;
      skipped.push({ kind: "unread", path, why: explainUnread(error), byView: true });
      if (selects([file.shown, inner], "file", true)) files.push(file);
    }
  }

  enter(top, "");
  for (const one of listLeftOut(workspace, top)) skipped.push(one);
  while (nested.length > 0) {
    const level = nested.splice(0);
    const late = await fs.prepare(
      level.map(({ file }) => locateView(file.real)),
      options,
    );
    const unmade = new Set(late.map((view) => locateViewed(view).text));
    for (const one of level) enterView(one, unmade.has(one.file.real.text));
  }
  return { place: top, files: isInView ? files.toSorted((a, b) => (a.shown < b.shown ? -1 : 1)) : files, skipped };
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
export async function selectFiles(
  { workspace, signal }: { readonly workspace: Workspace; readonly signal?: AbortSignal },
  { paths, globs }: Where,
  { passes = () => true, seconds = VIEW_SECONDS, onProgress }: SelectOptions = {},
): Promise<FileSelection[]> {
  const rules = (globs ?? []).filter((glob) => glob !== "");
  const [taken, left] = [rules.filter((glob) => !glob.startsWith("!")), rules.filter((glob) => glob.startsWith("!"))];
  const matches = matchGlobs([...(taken.length > 0 ? taken : ["*"]), ...left]);
  const mayHoldMatches = matchGlobs(["*", ...left]);

  function selects(names: Names, kind: Entry["kind"] | "view", isInView: boolean): boolean {
    // A glob for a file stands for all that its view holds.
    const unmarked = isInView ? names.map((name) => name.replaceAll(`${VIEW_MARK}/`, "/")) : [];
    const isMatch = kind === "folder" || (kind === "view" ? mayHoldMatches : matches)([...names, ...unmarked]);
    return isMatch && passes(names, kind === "folder");
  }

  const deadline = performance.now() + seconds * 1000;
  const search = { workspace, seen: new Set<string>(), selects, signal, deadline, onProgress };
  const selections: FileSelection[] = [];
  await workspace.prepare(paths ?? workspace.roots, signal);
  for (const place of resolvePaths(workspace, paths ?? [])) {
    if (search.seen.has(place.real.text)) continue;
    search.seen.add(place.real.text);
    selections.push(place.stat.kind === "file" ? { place, files: [place], skipped: [] } : await walk(search, place));
  }
  return selections;
}

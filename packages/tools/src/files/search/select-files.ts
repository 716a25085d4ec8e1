import { counted, TASK_PREFIX } from "@ancalagon/contracts";
import { codeOf, type Entry, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import type { Standing } from "../../workspace/boundary.ts";
import { globMatcher } from "../../workspace/globs.ts";
import { isGenuineLeftover } from "../../workspace/leftovers.ts";
import type { Place, Workspace } from "../../workspace/workspace.ts";
import { omittable, Path } from "../file-content.ts";

/** The arguments that say which files a tool works through. */
export const Where = v.object({
  paths: omittable(v.array(Path), "Files or folders; the default is all that you may read"),
  globs: omittable(v.array(v.string()), 'Only files that match one of these, such as "*.c"; "!*.md" leaves files out'),
});
export type Where = v.InferOutput<typeof Where>;

/** A path that a tool passed over. Paths with the same `why` are reported together. */
export interface Skipped {
  readonly path: string;
  readonly why: string;
}

/** The files at or below one place that a call named. */
export interface Survey {
  readonly place: Place;
  readonly files: readonly Place[];
  readonly skipped: readonly Skipped[];
}

const MOST_FILES = 200_000;
const MOST_NAMED = 10;
const PASSED_OVER = new Set([".git", "node_modules"]);
const EXCLUDED = "excluded";

/** The first few of `names`, and how many more there are. */
export function someOf(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + more;
}

/** One bracketed line for each reason. Excluded paths are counted and never named. */
export function describeSkipped(skipped: readonly Skipped[]): string[] {
  return [...Map.groupBy(skipped, ({ why }) => why)].map(([why, group]) =>
    why === EXCLUDED
      ? `[Skipped ${counted(group.length, "excluded path")}.]`
      : `[Skipped, ${why}: ${someOf(group.map(({ path }) => path))}]`,
  );
}

/** `items` in order, in groups whose shares add up to about one. */
export function batchesOf<T>(items: readonly T[], shareOf: (item: T) => number): T[][] {
  let sum = 0;
  return [...Map.groupBy(items, (item) => Math.floor((sum += shareOf(item)))).values()];
}

function placesFor(workspace: Workspace, paths: readonly string[]): Place[] {
  const everywhere = () =>
    workspace.roots.filter((root) => workspace.isVisible(root) && workspace.readable(root).stat.kind !== "missing");
  const wanted =
    paths.length === 0 ? everywhere() : paths.flatMap((at) => (workspace.isAboveRoots(at) ? everywhere() : [at]));
  return wanted.map((path) =>
    workspace.existing(path, workspace.readable(path).stat.kind === "folder" ? "folder" : "file"),
  );
}

/** A clone could hide its source by making it look like what a run left. Such a path stays hidden, but must be named. */
export function isUnvouched({ fs, boundary, taskDir }: Workspace, real: PurePath): boolean {
  const known = [boundary.home ?? taskDir, ...(boundary.sealed ?? [])].map((place) => fs.realPath(place));
  const isOurs = known.some((place) => real.isWithin(place)) || taskDir.isWithin(real) || real.isWithin(taskDir);
  return !isOurs && !isGenuineLeftover(fs, real);
}

function walk(workspace: Workspace, top: Place, selects: (names: string[]) => boolean, seen: Set<string>): Survey {
  const files: Place[] = [];
  const skipped: Skipped[] = [];
  const isOwn = top.shown.startsWith(TASK_PREFIX);

  function visit(folder: Place, entry: Entry, inner: string): void {
    const { name, kind } = entry;
    const real = folder.real.join(name);
    const standing = isOwn ? "readable" : workspace.standingOf(real);
    const path = folder.shown === "." ? name : `${folder.shown}/${name}`;
    if (seen.has(real.text) || (standing === "hidden" && !isUnvouched(workspace, real))) return;
    if (kind !== "folder" && !selects([path, inner])) return;
    const why = obstacle(entry, standing);
    if (why) return void skipped.push({ path, why });
    seen.add(real.text);
    if (kind === "folder") enter(workspace.inside(folder, name), `${inner}/`);
    else files.push(workspace.inside(folder, name));
  }

  function enter(folder: Place, inner: string): void {
    if (files.length >= MOST_FILES) return void skipped.push({ path: `${folder.shown}/`, why: "too many files" });
    try {
      for (const entry of workspace.fs.list(folder.real)) visit(folder, entry, inner + entry.name);
    } catch (error) {
      if (!["EACCES", "EPERM", "ENAMETOOLONG"].includes(codeOf(error))) throw error;
      skipped.push({ path: `${folder.shown}/`, why: "unreadable" });
    }
  }

  enter(top, "");
  return { place: top, files, skipped };
}

function obstacle({ name, kind, isGarbled }: Entry, standing: Standing): string | undefined {
  if (standing === EXCLUDED) return EXCLUDED;
  if (standing === "hidden") return "as it looks like another run's output";
  if (isGarbled) return "unreadable";
  if (kind === "other") return "not regular files";
  return kind === "link" || (kind === "folder" && PASSED_OVER.has(name)) ? "unless named in `paths`" : undefined;
}

/**
 * The files that `where` selects, each once and in a fixed order. Every path is judged before anything opens it, so
 * a tool that works from this list cannot give away an excluded file, even by the time it takes.
 */
export function survey(workspace: Workspace, { paths, globs }: Where): Survey[] {
  const rules = (globs ?? []).filter((glob) => glob !== "");
  const [taken, left] = [rules.filter((glob) => !glob.startsWith("!")), rules.filter((glob) => glob.startsWith("!"))];
  const selects = globMatcher([...(taken.length > 0 ? taken : ["*"]), ...left]);
  const seen = new Set<string>();
  return placesFor(workspace, paths ?? []).flatMap((place) => {
    if (seen.has(place.real.text)) return [];
    seen.add(place.real.text);
    return place.stat.kind === "file" ? { place, files: [place], skipped: [] } : walk(workspace, place, selects, seen);
  });
}

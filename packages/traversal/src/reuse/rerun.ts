import { UsageError } from "@ancalagon/config";
import { ROOT, type Spec } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import { findRole, readProject, shortenPath, type Host, type ProjectOptions, type Reuse } from "@ancalagon/runtime";
import { openRunFolder, openTaskFolder, type TaskFolder } from "@ancalagon/store";
import { makeGeneratedRole } from "../engine/load-run.ts";
import { readTraversalSettings } from "../settings.ts";
import { isWalk, listWalks } from "../stored/files.ts";
import { findReusedRun } from "./earlier-asks.ts";
import { findMovedRoots, movePaths, movePathsInSource } from "./moved-roots.ts";

/** Returns the run that `folder` is or lies in, and the traversals that it means there. */
function findWalks({ fs }: Host, folder: PathLike): { dir: PurePath; walks: TaskFolder[] } {
  const given = fs.realPath(PurePath.of(folder));
  const isTask = isWalk(openTaskFolder(fs, given));
  const run = openRunFolder(fs, isTask ? given.parent.parent : given);
  if (!run.isRun()) throw new UsageError(`--reuse needs an earlier run's folder, and ${folder.toString()} is not one.`);
  const names = listWalks(run).filter((name) => !isTask || name === given.name);
  if (names.length > 0) return { dir: run.dir, walks: names.map(run.task) };
  throw new UsageError(`${shortenPath(run.dir)} ran no traversal, so it has no answers to reuse.`);
}

/** Returns the spec of a run's one generated program. If it has several, only one may have reached its end. */
function chooseProgram(run: PurePath, walks: readonly TaskFolder[]): Spec | undefined {
  const generated = walks.filter(({ spec }) => spec.read().role.program);
  const finished = generated.filter(({ answer }) => answer.exists());
  const candidates = finished.length > 0 ? finished : generated;
  if (candidates.length <= 1) return candidates[0]?.spec.read();
  const choices = candidates.map(({ dir }) => `\n  --reuse ${shortenPath(dir)}`).join("");
  throw new UsageError(`${shortenPath(run)} ran ${candidates.length} generated programs. Choose one:${choices}`);
}

/** Refuses a folder that holds a run, unless that run is this very rerun, which the same command continues. */
function requireRoomForRerun({ fs }: Host, earlier: PurePath, target: PathLike): void {
  const folder = openRunFolder(fs, fs.realPath(PurePath.of(target)));
  if (!folder.isRun() || findReusedRun(folder)?.equals(earlier)) return;
  throw new UsageError(
    `--reuse starts a new run, and ${shortenPath(folder.dir)} holds a run already, so --run-dir must name another folder. ` +
      "To continue that run, leave --reuse out.",
  );
}

/**
 * Returns what `--reuse` means for a folder, which is an earlier run's or that of one traversal in it. A program that a model
 * wrote becomes the new run's root, so that no model writes it again, unless the config has a function there already.
 */
export function prepareReuse(
  host: Host,
  folder: PathLike,
  options: ProjectOptions & { readonly runDir?: PathLike },
): Reuse {
  const { dir, walks } = findWalks(host, folder);
  if (options.runDir !== undefined) requireRoomForRerun(host, dir, options.runDir);
  const { config, base, file } = readProject(host, options);
  const hasNoConfig = file === undefined && options.config === undefined;
  if (hasNoConfig || readTraversalSettings(config).role === undefined) {
    throw new UsageError(
      "--reuse goes by today's config, which has no traversal.role. Name one that has with --config.",
    );
  }
  if (findRole(config, config.run.role ?? ROOT)?.run) return { dir };
  const root = chooseProgram(dir, walks);
  if (!root?.role.program) return { dir };
  if (options.goal !== undefined) {
    throw new UsageError("--reuse runs the earlier run's program as it is, so it takes no --goal.");
  }
  const earlier = openRunFolder(host.fs, dir);
  const { goal } = earlier.task(ROOT).spec.read();
  const moves = findMovedRoots(
    earlier,
    base,
    config.workspace.read_roots.map((path) => base.join(path).relativeTo(base)),
  );
  const program = { ...root.role.program, source: movePathsInSource(moves, root.role.program.source) };
  // The earlier run is data, and may be a stranger's: only its program is taken, never a module that it names.
  return { dir, root: { ...root, goal, input: movePaths(moves, root.input), role: makeGeneratedRole(program) } };
}

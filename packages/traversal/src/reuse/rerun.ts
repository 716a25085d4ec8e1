import type { Config } from "@ancalagon/config";
import { ROOT, type Spec } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import {
  findRole,
  readProject,
  shortenPath,
  UsageError,
  type Host,
  type ProjectOptions,
  type Reuse,
} from "@ancalagon/runtime";
import { openRunFolder, openTaskFolder, type TaskFolder } from "@ancalagon/store";
import { generatedRole } from "../engine/load-run.ts";
import { readTraversalSettings } from "../settings.ts";
import { isWalk, listWalks } from "../stored/files.ts";
import { findReusedRun } from "./earlier-asks.ts";

/** A traversal that an earlier run ran. */
export interface EarlierWalk {
  readonly name: string;
  readonly folder: TaskFolder;
  readonly spec: Spec;
}

export function earlierWalks({ fs }: Host, dir: PurePath): EarlierWalk[] {
  const run = openRunFolder(fs, dir);
  return listWalks(run).map((name) => ({ name, folder: run.task(name), spec: run.task(name).spec.read() }));
}

/** The run that `folder` is or lies in, and the traversals that it means there. */
function walksAt(host: Host, folder: PathLike): { dir: PurePath; walks: EarlierWalk[] } {
  const given = host.fs.realPath(PurePath.of(folder));
  const isTask = isWalk(openTaskFolder(host.fs, given));
  const dir = isTask ? given.parent.parent : given;
  if (!openRunFolder(host.fs, dir).isRun()) {
    throw new UsageError(`--reuse needs an earlier run's folder, and ${folder.toString()} is not one.`);
  }
  const walks = earlierWalks(host, dir).filter(({ name }) => !isTask || name === given.name);
  if (walks.length === 0) throw new UsageError(`${shortenPath(dir)} ran no traversal, so it has no answers to reuse.`);
  return { dir, walks };
}

function configFor(host: Host, options: ProjectOptions): Config {
  const { config } = readProject(host, options);
  if (readTraversalSettings(config).role !== undefined) return config;
  throw new UsageError("--reuse goes by today's config, which has no traversal.role. Name one that has with --config.");
}

const hasFunctionAtRoot = (config: Config) => findRole(config, config.run.role ?? ROOT)?.run !== undefined;

/** Of several generated programs, the only one that reached its end. */
function chosenOf(run: PurePath, walks: readonly EarlierWalk[]): EarlierWalk | undefined {
  const generated = walks.filter(({ spec }) => spec.role.program);
  const finished = generated.filter((walk) => walk.folder.answer.exists());
  const candidates = finished.length > 0 ? finished : generated;
  if (candidates.length <= 1) return candidates[0];
  const choices = candidates.map((walk) => `  --reuse ${shortenPath(walk.folder.dir)}`);
  throw new UsageError(
    [`${shortenPath(run)} ran ${candidates.length} generated programs. Choose one:`, ...choices].join("\n"),
  );
}

/** Refuses a folder that holds a run, unless that run is this very rerun, which the same command continues. */
function requireRoomForRerun({ fs }: Host, earlier: PurePath, target: PurePath): void {
  const folder = openRunFolder(fs, target);
  if (!folder.isRun() || findReusedRun(folder)?.equals(earlier)) return;
  throw new UsageError(
    `--reuse starts a new run, and ${shortenPath(target)} holds a run already, so --run-dir must name another folder. ` +
      "To continue that run, leave --reuse out.",
  );
}

/**
 * What `--reuse` means for a folder, which is an earlier run's or that of one traversal in it. A program that a model
 * wrote becomes the new run's root, so that no model writes it again, unless the config has a function there already.
 */
export function reuseOf(host: Host, folder: PathLike, options: ProjectOptions & { readonly runDir?: PathLike }): Reuse {
  const { dir, walks } = walksAt(host, folder);
  if (options.runDir !== undefined) requireRoomForRerun(host, dir, host.fs.realPath(PurePath.of(options.runDir)));
  if (hasFunctionAtRoot(configFor(host, options))) return { dir };
  const root = chosenOf(dir, walks)?.spec;
  if (!root?.role.program) return { dir };
  if (options.goal !== undefined) {
    throw new UsageError("--reuse runs the earlier run's program as it is, so it takes no --goal.");
  }
  // The earlier run is data, and may be a stranger's: only its program is taken, never a module that it names.
  return { dir, root: { ...root, role: generatedRole(root.role.program) } };
}

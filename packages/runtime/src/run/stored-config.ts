import { createHash } from "node:crypto";
import { Config, UsageError } from "@ancalagon/config";
import { FORMAT, OLDEST_FORMAT, readJson, runFiles, Spec, writeJson } from "@ancalagon/contracts";
import { PurePath, tryTo, type FileSystem } from "@ancalagon/fs";
import * as v from "valibot";
import { Brief } from "../project/root-task.ts";
import { commandFor } from "../commands.ts";
import { Pins } from "../project/pins.ts";

/** The content of config.json. */
export const StoredConfig = v.object({
  format: v.number(),
  started: v.string(),
  /** For a fork: its source, as a path from the run's folder, and the last of the root's messages that it kept. */
  forked: v.optional(v.object({ from: v.string(), at: v.number() })),
  /** For a fork: when the first run of its line started, since what that run's agents wrote is still theirs. */
  first_started: v.optional(v.string()),
  /** The config's folder as a path from the run's, with a digest of its full path to know it by. */
  base: v.object({ path: v.string(), digest: v.string(), file: v.optional(v.string()) }),
  config: Config,
  /** OPENAI_BASE_URL as the run last saw it, so that continuing without it never turns to another server. */
  default_base_url: v.optional(v.string()),
  brief: Brief,
  /** For a rerun: the earlier run as a path from this one, and the generated traversal that is the root, if one is. */
  reuse: v.optional(v.object({ path: v.string(), root: v.optional(Spec) })),
  /** The files that supervisors have had as their output, as paths from the run's folder. Tools cannot see them. */
  logs: v.optional(v.array(v.string())),
  modules: Pins,
  /** What the operator has changed since the start. */
  changes: v.array(
    v.object({ ts: v.string(), key: v.string(), from: v.optional(v.unknown()), to: v.optional(v.unknown()) }),
  ),
});
export type StoredConfig = v.InferOutput<typeof StoredConfig>;

/** The format of the run in `dir`. Refuses a folder that holds none, and one that is newer than this version. */
export function formatOf(fs: FileSystem, dir: PurePath): number {
  const path = runFiles(dir).config;
  if (fs.stat(path).kind !== "file") throw new UsageError(`${dir.text} is not a run's folder: it has no ${path.name}.`);
  const { format } = readJson(fs, path, v.object({ format: v.number() }));
  if (format > FORMAT) throw tooNew(dir, `has format ${format}, and this version reads up to ${FORMAT}`);
  return format;
}

export function tooNew(dir: PurePath, detail: string): UsageError {
  return new UsageError(`${dir.text} was written by a newer Ancalagon: it ${detail}. Upgrade to open it.`);
}

export function tooOld(dir: PurePath): UsageError {
  return new UsageError(`${dir.text} is in an older format. Bring it up to date:\n  ${commandFor(dir, "migrate")}`);
}

export function readStoredConfig(fs: FileSystem, dir: PurePath): StoredConfig {
  if (formatOf(fs, dir) < OLDEST_FORMAT) throw tooOld(dir);
  return readJson(fs, runFiles(dir).config, StoredConfig);
}

export function writeStoredConfig(fs: FileSystem, dir: PurePath, stored: StoredConfig): void {
  writeJson(fs, runFiles(dir).config, { ...stored, format: FORMAT });
}

const digestOf = (folder: PurePath) => createHash("sha256").update(folder.text).digest("hex").slice(0, 16);

/** How the run in `dir` remembers the config's folder. */
export function baseRecord(dir: PurePath, base: PurePath, file: string | undefined): StoredConfig["base"] {
  return { path: base.relativeTo(dir), digest: digestOf(base), file };
}

/** Returns `known` and the files that this process's output goes to. They hold a model's words, and grow as it works. */
export function listLogs(fs: FileSystem, dir: PurePath, known: readonly string[] = []): string[] | undefined {
  const outputs = ["/dev/stdout", "/dev/stderr"].flatMap((name) => tryTo(() => fs.realPath(PurePath.of(name))) ?? []);
  const files = outputs.filter((path) => fs.stat(path).kind === "file").map((path) => path.relativeTo(dir));
  return known.length + files.length > 0 ? [...new Set([...known, ...files])] : undefined;
}

/** The config's folder: where it was, seen from the run, or for a run that was moved alone, `hint` or the current one. */
export function findBase(fs: FileSystem, dir: PurePath, stored: StoredConfig, hint?: PurePath): PurePath {
  const { path, digest, file } = stored.base;
  const isIt = (folder: PurePath) =>
    digestOf(folder) === digest ||
    folder.join(stored.config.workspace.home, "runs").equals(dir.parent) ||
    (file !== undefined && fs.stat(folder.join(file)).kind === "file");
  const base = [dir.join(path), ...(hint ? [hint] : []), fs.realPath(PurePath.of("."))].find(isIt);
  if (base) return base;
  throw new UsageError(
    `${dir.text} has been moved away from the folder that it worked in. Run this from there, or name its config with --config.`,
  );
}

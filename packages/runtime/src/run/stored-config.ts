import { createHash } from "node:crypto";
import { Config, UsageError, type AddOnTables } from "@ancalagon/config";
import { FORMAT, OLDEST_FORMAT, Spec } from "@ancalagon/contracts";
import { PurePath, tryTo } from "@ancalagon/fs";
import type { RunFolder } from "@ancalagon/store";
import * as v from "valibot";
import { formatRunCommand } from "../commands.ts";

/** What `[run]` asks of the root. */
const RootTask = v.object({ role: v.string(), goal: v.string(), input: v.optional(v.unknown()) });
export type RootTask = v.InferOutput<typeof RootTask>;

/** The user's code that a run started with: each file by its path from the config's folder, and each package by name. */
const Pins = v.record(
  v.string(),
  v.object({ sha256: v.string(), version: v.optional(v.string()), folder: v.optional(v.string()) }),
);
export type Pins = v.InferOutput<typeof Pins>;

/** The content of config.json. */
const StoredConfig = v.object({
  format: v.number(),
  started: v.string(),
  /** For a fork: its source, as a path from the run's folder, and the last of the root's messages that it kept. */
  forked: v.optional(v.object({ from: v.string(), at: v.number() })),
  /** For a fork or a side run: when the first run of its line started, since what that run's agents wrote is still theirs. */
  first_started: v.optional(v.string()),
  /** The config's folder as a path from the run's, with a digest of its full path to know it by. */
  base: v.object({ path: v.string(), digest: v.string(), file: v.optional(v.string()) }),
  config: Config,
  /** OPENAI_BASE_URL as the run last saw it, so that continuing without it never turns to another server. */
  default_base_url: v.optional(v.string()),
  brief: RootTask,
  /** For a run that takes results from an earlier one: the path to that from this one, and a task to start with. */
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

/** Reads a run's format. Refuses a folder that holds no run, and one that is newer than this version. */
export function readFormat(folder: RunFolder): number {
  const { dir, paths } = folder;
  if (!folder.isRun()) throw new UsageError(`${dir.text} is not a run's folder: it has no ${paths.config.name}.`);
  const { format } = folder.config(v.object({ format: v.number() })).read();
  if (format > FORMAT) refuseNewer(folder, `has format ${format}, and this version reads up to ${FORMAT}`);
  return format;
}

export function refuseNewer({ dir }: RunFolder, detail: string): never {
  throw new UsageError(`${dir.text} was written by a newer Ancalagon: it ${detail}. Upgrade to open it.`);
}

export function refuseOlder(folder: RunFolder): never {
  const command = formatRunCommand(folder, "migrate");
  throw new UsageError(`${folder.dir.text} is in an older format. Bring it up to date:\n  ${command}`);
}

/** Reads config.json. The add-ons' `tables` are checked too, so that damage to one is reported as any other is. */
export function readStoredConfig(folder: RunFolder, tables: AddOnTables): StoredConfig {
  if (readFormat(folder) < OLDEST_FORMAT) refuseOlder(folder);
  const config: v.GenericSchema<unknown, Config> = v.looseObject({ ...Config.entries, ...tables });
  return folder.config(v.object({ ...StoredConfig.entries, config })).read();
}

export function writeStoredConfig(folder: RunFolder, stored: StoredConfig): void {
  folder.config(StoredConfig).write({ ...stored, format: FORMAT });
}

const hashPath = (folder: PurePath) => createHash("sha256").update(folder.text).digest("hex").slice(0, 16);

/** Returns the record by which the run in `dir` remembers the config's folder. */
export function describeBase(dir: PurePath, { base, file }: { base: PurePath; file?: string }): StoredConfig["base"] {
  return { path: base.relativeTo(dir), digest: hashPath(base), file };
}

/** Returns `known` and the files that this process's output goes to. They hold a model's words, and grow as it works. */
export function listLogs({ fs, dir }: RunFolder, known: readonly string[] = []): string[] | undefined {
  const outputs = ["/dev/stdout", "/dev/stderr"].flatMap((name) => tryTo(() => fs.realPath(PurePath.of(name))) ?? []);
  const files = outputs.filter((path) => fs.stat(path).kind === "file").map((path) => path.relativeTo(dir));
  return known.length + files.length > 0 ? [...new Set([...known, ...files])] : undefined;
}

/** Finds the config's folder: where it was as seen from the run, or for a run that was moved alone, `hint` or the current one. */
export function findBase({ fs, dir }: RunFolder, stored: StoredConfig, hint?: PurePath): PurePath {
  const { path, digest, file } = stored.base;
  const isIt = (folder: PurePath) =>
    hashPath(folder) === digest ||
    dir.parent.isWithin(folder.join(stored.config.workspace.home, "runs")) ||
    (file !== undefined && fs.stat(folder.join(file)).kind === "file");
  const base = [dir.join(path), ...(hint ? [hint] : []), fs.realPath(PurePath.of("."))].find(isIt);
  if (base) return base;
  throw new UsageError(
    `${dir.text} has been moved away from the folder that it worked in. Run this from there, or name its config with --config.`,
  );
}

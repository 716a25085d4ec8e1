import { UsageError } from "@ancalagon/config";
import { OLDEST_FORMAT, type Bus } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { openRunFolder, type RunFolder } from "@ancalagon/store";
import { formatRunCommand } from "../commands.ts";
import type { Host, Project, Run } from "../contexts.ts";
import { collectTables } from "../host.ts";
import { openProject } from "../project/project.ts";
import { hasTables, openRunBus, type BusAccess } from "./bus.ts";
import { chooseRun, type RunChoice } from "./choose-run.ts";
import { lockRun } from "./lock.ts";
import { readFormat, readStoredConfig, type StoredConfig } from "./stored-config.ts";

/** Returns the project of the run in `dir`, just as the run last stored it. */
export function openStoredProject(host: Host, dir: PurePath, { config, base }: StoredConfig): Project {
  const source = "This run's stored config";
  return openProject(host, { config, faults: [], base: dir.join(base.path), file: base.file, source });
}

/** Puts a run together around a bus that is open already, and that its caller closes. */
export function createRun(host: Host, dir: PurePath, stored: StoredConfig, bus: Bus): Run {
  const project = openStoredProject(host, dir, stored);
  const folder = openRunFolder(host.fs, dir, project.secrets);
  return { host, project, folder, stored, bus, [Symbol.asyncDispose]: () => project[Symbol.asyncDispose]() };
}

export function refuseUnstarted(folder: RunFolder): never {
  throw new UsageError(`This run has not started yet. Start it with:\n  ${formatRunCommand(folder, "run")}`);
}

/** Opens a run that has started. A supervisor may be at work on it meanwhile. */
export async function openRun(host: Host, choice: RunChoice, access: BusAccess = "steer"): Promise<Run> {
  const folder = openRunFolder(host.fs, chooseRun(host, choice));
  const stored = readStoredConfig(folder, collectTables(host));
  if (!folder.hasTasks()) refuseUnstarted(folder);
  const bus = await openRunBus(host, folder, access);
  try {
    await hasTables(folder, bus);
    const run = createRun(host, folder.dir, stored, bus);
    return {
      ...run,
      [Symbol.asyncDispose]: () => Promise.resolve(run[Symbol.asyncDispose]()).finally(() => bus.close()),
    };
  } catch (error) {
    await bus.close();
    throw error;
  }
}

/** Lends `use` a run as it is at this moment. Nothing in the run's folder is made or changed. */
export async function lookAtRun<T>(host: Host, choice: RunChoice, use: (run: Run) => Promise<T>): Promise<T> {
  await using run = await openRun(host, choice, "look");
  return await use(run);
}

/** Brings a run's folder up to this version's format, and returns the names of the steps that it took. */
export async function migrateRun(host: Host, dir: PurePath): Promise<readonly string[]> {
  const folder = openRunFolder(host.fs, dir);
  const format = readFormat(folder);
  if (format < OLDEST_FORMAT)
    throw new UsageError(`${dir.text} claims format ${format}, which no release has written.`);
  await using bus = await openRunBus(host, folder);
  if ((await bus.schemaState()) !== "older" && (await hasTables(folder, bus))) return [];
  using _lock = lockRun(folder);
  return await bus.migrate();
}

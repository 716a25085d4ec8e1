import { UsageError } from "@ancalagon/config";
import { FORMAT, timestamp } from "@ancalagon/contracts";
import { errorMessage, PurePath } from "@ancalagon/fs";
import { IGNORE_FILE, makePrivateFolder, openRunFolder, type RunFolder } from "@ancalagon/store";
import { formatRunCommand, shortenPath } from "../commands.ts";
import type { Project, Run } from "../contexts.ts";
import { findDefaultAddress } from "../project/models.ts";
import { pinModules } from "../project/pins.ts";
import { remember } from "../user-state.ts";
import { hasPlantedLink, locateRuns, nameRun } from "./choose-run.ts";
import { describeBase, listLogs, type RootTask, type StoredConfig } from "./stored-config.ts";

/** Refuses a folder in which a fork was cut short, and gives the command that finishes it. */
function refuseUnfinishedFork(folder: RunFolder): void {
  const plan = folder.unfinishedFork.find();
  if (!plan) return;
  const words = ["--from", shortenPath(PurePath.of(plan.from)), "--at", String(plan.at), ...plan.flags];
  const command = formatRunCommand(folder, "fork", ...words);
  throw new UsageError(`${folder.dir.text} holds a fork that did not finish. To finish it:\n  ${command}`);
}

/** Refuses a folder with anything in it but what a start that died at once would have left. */
export function requireEmpty(folder: RunFolder): void {
  const { fs, dir, paths } = folder;
  if (!["folder", "missing"].includes(fs.stat(dir).kind)) throw new UsageError(`${dir.text} is not a folder.`);
  refuseUnfinishedFork(folder);
  const isLeftover = (name: string) => [paths.lock.name, IGNORE_FILE].includes(name) || /^\.\d+-\w+\.tmp$/.test(name);
  if (fs.list(dir).every(({ name }) => isLeftover(name))) return;
  throw new UsageError(
    `${dir.text} is neither empty nor a run's folder. Name a new folder, or one with a config.json.`,
  );
}

/** Makes a folder under `home` that no other run has. */
function allocate(project: Project): PurePath {
  const { host, config } = project;
  const runs = locateRuns(project);
  if (hasPlantedLink(project)) throw new Error(`${runs.text} leads elsewhere, through a link`);
  makePrivateFolder(host.fs, runs.parent, config.workspace.shared);
  const name = nameRun(host);
  for (let count = 1; ; count++) {
    const dir = runs.join(count === 1 ? name : `${name}-${count}`);
    if (host.fs.makeNewFolder(dir)) return dir;
  }
}

/** Makes the folder of a new run: the one that was `given`, or else a new one under `home`. */
export function makeRunFolder(project: Project, given: PurePath | undefined): RunFolder {
  const { host, config, secrets } = project;
  try {
    const dir = host.fs.realPath(given ?? allocate(project));
    makePrivateFolder(host.fs, dir, config.workspace.shared);
    remember(host, "started", dir);
    return openRunFolder(host.fs, dir, secrets);
  } catch (error) {
    const other = project.file === undefined ? "" : ", or change workspace.home";
    throw new UsageError(
      `The run's folder cannot be made: ${errorMessage(error)}. Name one that can with --run-dir${other}.`,
    );
  }
}

/** Returns the config.json of a run that starts now. The project's modules must have been loaded. */
export function makeStoredConfig(project: Project, folder: RunFolder, brief: RootTask): StoredConfig {
  return {
    format: FORMAT,
    started: timestamp(project.host.clock),
    base: describeBase(folder.dir, project),
    config: project.config,
    default_base_url: findDefaultAddress(project),
    brief,
    logs: listLogs(folder),
    modules: pinModules(project),
    changes: [],
  };
}

/** Returns what a fork or a side run in `dir` keeps of its source, so that the source's logs and writings are still no evidence. */
export function inheritFromRun({ folder, stored }: Run, dir: PurePath): Pick<StoredConfig, "first_started" | "logs"> {
  return {
    first_started: stored.first_started ?? stored.started,
    logs: stored.logs?.map((path) => folder.dir.join(path).relativeTo(dir)),
  };
}

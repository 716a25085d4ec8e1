import { UsageError } from "@ancalagon/config";
import { runFiles } from "@ancalagon/contracts";
import { messageOf, type PurePath } from "@ancalagon/fs";
import { IGNORE_FILE, makePrivateFolder } from "@ancalagon/store";
import { hasPlantedLink, nameRun, runsFolder } from "./choose-run.ts";
import { refuseUnfinishedFork } from "../fork/plan.ts";
import type { Host } from "../host.ts";
import type { Project } from "../project/read-project.ts";
import { remember } from "../user-state.ts";

/** Refuses a folder with anything in it but what a start that died at once would have left. */
export function requireEmpty({ fs }: Host, dir: PurePath): void {
  if (!["folder", "missing"].includes(fs.stat(dir).kind)) throw new UsageError(`${dir.text} is not a folder.`);
  refuseUnfinishedFork(fs, dir);
  const isLeftover = (name: string) =>
    [runFiles(dir).lock.name, IGNORE_FILE].includes(name) || /^\.\d+-\w+\.tmp$/.test(name);
  if (fs.list(dir).every(({ name }) => isLeftover(name))) return;
  throw new UsageError(
    `${dir.text} is neither empty nor a run's folder. Name a new folder, or one with a config.json.`,
  );
}

/** Makes a folder under `home` that no other run has. */
function allocate(host: Host, project: Project): PurePath {
  const [{ fs }, runs] = [host, runsFolder(project)];
  if (hasPlantedLink(host, project)) throw new Error(`${runs.text} leads elsewhere, through a link`);
  makePrivateFolder(fs, runs.parent, project.config.workspace.shared);
  const name = nameRun(host);
  for (let count = 1; ; count++) {
    const dir = runs.join(count === 1 ? name : `${name}-${count}`);
    if (fs.makeNewFolder(dir)) return dir;
  }
}

/** Makes the folder of a new run: the one that was `given`, or else a new one under `home`. */
export function makeRunFolder(host: Host, project: Project, given: PurePath | undefined): PurePath {
  try {
    const dir = host.fs.realPath(given ?? allocate(host, project));
    makePrivateFolder(host.fs, dir, project.config.workspace.shared);
    remember(host, "started", dir);
    return dir;
  } catch (error) {
    const other = project.file === undefined ? "" : ", or change workspace.home";
    throw new UsageError(
      `The run's folder cannot be made: ${messageOf(error)}. Name one that can with --run-dir${other}.`,
    );
  }
}

import { UsageError } from "@ancalagon/config";
import type { ForkPlan } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import { findFollowedRun, isSupervised, locateRuns, requireEmpty, type Project } from "@ancalagon/runtime";
import { openRunFolder, type RunFolder } from "@ancalagon/store";

/** Two tries that agree on these are the same fork. The second writes the note, the model and the config afresh. */
type ForkPoint = Pick<ForkPlan, "from" | "started" | "at">;

/** Refuses a folder that holds anything but an unfinished try at the same fork, and returns that try's plan. */
export function requireFree(folder: RunFolder, point: ForkPoint): ForkPlan | undefined {
  const source = PurePath.of(point.from);
  const isInside = folder.dir.isWithin(source) && !findFollowedRun(folder, folder.dir).equals(source);
  const plan = isInside ? undefined : findPlan(folder, point);
  if (plan) return plan;
  if (isInside || folder.isRun()) {
    const advice = "Name the run to fork with --from, and a new folder here.";
    throw new UsageError(`${folder.dir.text} belongs to a run already. ${advice}`);
  }
  requireEmpty(folder);
  return undefined;
}

function findPlan(folder: RunFolder, { from, started, at }: ForkPoint): ForkPlan | undefined {
  const plan = folder.unfinishedFork.find();
  return plan?.from === from && plan.started === started && plan.at === at ? plan : undefined;
}

/** Returns the folder that was `given`, or else the one under `home` in which the same fork was cut short, if any. */
export function chooseFolder(project: Project, given: PathLike | undefined, point: ForkPoint): RunFolder | undefined {
  const { fs } = project.host;
  if (given !== undefined) return openRunFolder(fs, fs.realPath(PurePath.of(given)));
  const runs = locateRuns(project);
  return fs
    .list(runs)
    .flatMap(({ name, kind }) => (kind === "folder" ? [openRunFolder(fs, runs.join(name))] : []))
    .find((folder) => !folder.isRun() && findPlan(folder, point) && !isSupervised(folder));
}

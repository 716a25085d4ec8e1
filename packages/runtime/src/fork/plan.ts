import { UsageError } from "@ancalagon/config";
import { ForkPlan, readJson } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { commandFor, nearby } from "../commands.ts";

/** What makes two forks the same. A second try writes the note, the model and the config afresh. */
export type Origin = Pick<ForkPlan, "from" | "started" | "at">;

export const planFile = (dir: PurePath) => dir.join("unfinished-fork.json");

function readPlan(fs: FileSystem, dir: PurePath): ForkPlan | undefined {
  return fs.stat(planFile(dir)).kind === "file" ? readJson(fs, planFile(dir), ForkPlan) : undefined;
}

/** The plan of the unfinished fork in `dir`, if it has this origin. */
export function findPlan(fs: FileSystem, dir: PurePath, { from, started, at }: Origin): ForkPlan | undefined {
  const plan = readPlan(fs, dir);
  return plan?.from === from && plan.started === started && plan.at === at ? plan : undefined;
}

/** Refuses a folder in which a fork was cut short, and gives the command that finishes it. */
export function refuseUnfinishedFork(fs: FileSystem, dir: PurePath): void {
  const plan = readPlan(fs, dir);
  if (!plan) return;
  const words = ["--from", nearby(PurePath.of(plan.from)), "--at", String(plan.at), ...plan.flags];
  throw new UsageError(
    `${dir.text} holds a fork that did not finish. To finish it:\n  ${commandFor(dir, "fork", ...words)}`,
  );
}

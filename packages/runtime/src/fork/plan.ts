import { UsageError } from "@ancalagon/config";
import { Count, Ordinal, readJson } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import * as v from "valibot";
import { commandFor, nearby } from "../commands.ts";

/** The content of unfinished-fork.json, which is the first file that a fork writes and is gone once it has finished. */
const Plan = v.object({
  /** The source's folder, and when the run in it started. */
  from: v.string(),
  started: v.string(),
  at: Ordinal,
  /** The cut, which must stay the same although the source may have gone on: how many events it keeps, and its time. */
  events: Count,
  moment: v.string(),
  /** The rest of the command. */
  flags: v.array(v.string()),
});
export type Plan = v.InferOutput<typeof Plan>;

/** What makes two forks the same. A second try writes the note, the model and the config afresh. */
export type Origin = Pick<Plan, "from" | "started" | "at">;

export const planFile = (dir: PurePath) => dir.join("unfinished-fork.json");

function readPlan(fs: FileSystem, dir: PurePath): Plan | undefined {
  return fs.stat(planFile(dir)).kind === "file" ? readJson(fs, planFile(dir), Plan) : undefined;
}

/** The plan of the unfinished fork in `dir`, if it has this origin. */
export function findPlan(fs: FileSystem, dir: PurePath, { from, started, at }: Origin): Plan | undefined {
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

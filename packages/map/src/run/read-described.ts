import type { PurePath } from "@ancalagon/fs";
import type { Host, RunResult } from "@ancalagon/runtime";
import { TraversalResult, walkSoFar } from "@ancalagon/traversal";
import * as v from "valibot";
import type { Described } from "../system-map.ts";
import { Account } from "../walk/account.ts";
import type { MapPlan } from "./plan-run.ts";

const UNFINISHED = "The run that describes this system has not finished. Give the same command again to go on.";

/** Returns what a run has described so far, with all the rest as gaps. */
export async function readSoFar(host: Host, { model, options }: MapPlan, run: PurePath): Promise<Described> {
  const answer = await walkSoFar(host, { ...options, reuse: { dir: run } }, "the run has not come to it");
  return { model, run, account: v.parse(Account, answer), partial: UNFINISHED };
}

/** Returns what a run has described once it has come to rest, with an answer or without. */
export async function readDescribed(
  host: Host,
  plan: MapPlan,
  { outcome, partial, dir }: RunResult,
): Promise<Described> {
  if (!("value" in outcome)) return readSoFar(host, plan, dir);
  return { model: plan.model, run: dir, account: v.parse(TraversalResult(Account), outcome.value).answer, partial };
}

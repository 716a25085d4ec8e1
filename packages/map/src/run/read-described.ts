import { formatCount, formatNumber, inline, toOneLine } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Host, RunResult } from "@ancalagon/runtime";
import { TraversalResult, walkSoFar, type Coverage } from "@ancalagon/traversal";
import * as v from "valibot";
import type { Described } from "../system-map.ts";
import { Account } from "../walk/account.ts";
import type { MapPlan } from "./plan-run.ts";

const UNFINISHED = "The run that describes this system has not finished. Give the same command again to go on.";

/** Returns the reason that most of the unanswered asks have, if more than one has it. A fault of the server shows so. */
function describeUsualReason(unanswered: Coverage["unanswered"]): string[] {
  const groups = [...Map.groupBy(unanswered, ({ reason }) => reason)];
  const [reason] = groups.find(([, { length }]) => length > Math.max(1, unanswered.length / 2)) ?? [];
  return reason === undefined ? [] : [`For most, the reason was: ${inline(toOneLine(reason, 400))}`];
}

/** Says why a run that has finished is partial all the same. */
function describeShortfall({ asked, answered, unanswered, unread, misread = [] }: Coverage): string {
  const paths = [...new Set([...unread, ...misread].map(({ path }) => path))];
  const others = paths.length > 1 ? ` and ${formatCount(paths.length - 1, "other file")}` : "";
  return [
    ...(answered < asked
      ? [`The model gave no sound answer for ${formatNumber(asked - answered)} of ${formatCount(asked, "item")}.`]
      : []),
    ...describeUsualReason(unanswered),
    ...(paths.length > 0 ? [`Code could not read all of ${paths[0]}${others}, so units may be missing there.`] : []),
  ].join(" ");
}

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
  const { answer, coverage } = v.parse(TraversalResult(Account), outcome.value);
  return { model: plan.model, run: dir, account: answer, partial: partial && (describeShortfall(coverage) || partial) };
}

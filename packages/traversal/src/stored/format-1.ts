import { counted, shortName } from "@ancalagon/contracts";
import { findAnswerOutcome } from "@ancalagon/runtime";
import type { RunFolder } from "@ancalagon/store";
import type { Coverage, WalkResult } from "./schemas.ts";

/**
 * Returns the coverage as format 1 counted it, for a replay to compare with what such a run `recorded`. That format had no
 * list of excluded paths: it counted one that was read as unread, and had other rules for what a listing passes over.
 */
export function asFormatOne(coverage: Coverage, recorded: Coverage): Coverage {
  const { asked, reused, lines, files, unanswered, excluded = [] } = coverage;
  const unread = [...recorded.unread.filter(({ path }) => excluded.includes(path)), ...coverage.unread];
  const { passed_over } = recorded;
  return { asked, answered: asked - unanswered.length, reused, lines, files, unanswered, unread, passed_over };
}

/** Adds the forced answers to a result of format 1, which counted them as any other. The asks' own outcomes tell them. */
export function upgradeResult(run: RunFolder, asks: readonly string[], result: WalkResult): WalkResult {
  if (result.coverage.forced) return result;
  const exhausted = asks.filter((ask) => findAnswerOutcome(run.task(ask))?.outcome.kind === "exhausted");
  if (exhausted.length === 0) return result;
  const rest = result.summary.replace(/^(Complete|PARTIAL): /, "");
  return {
    ...result,
    summary: `PARTIAL: ${counted(exhausted.length, "answer")} forced by the budget; ${rest}`,
    complete: false,
    coverage: { ...result.coverage, forced: exhausted.map((ask) => ({ task: shortName(ask), reason: "" })) },
  };
}

import type { RunLimits } from "@ancalagon/config";
import {
  formatCount,
  type Bus,
  type CallTotals,
  type Meter,
  type Model,
  type ModelSettings,
  type Usage,
} from "@ancalagon/contracts";
import { priceUsage } from "@ancalagon/llm";
import { createModel } from "@ancalagon/session";
import type { Run } from "../contexts.ts";
import { withRememberedAddress } from "../project/models.ts";
import { shareRunPace } from "./pace.ts";

/** Says why no further model call may be made, if a run-wide limit has been reached. */
export function findReachedLimit(totals: CallTotals, limits: RunLimits): string | undefined {
  const measures = [
    { key: "max_model_calls", used: totals.calls, words: `made ${formatCount(totals.calls, "model call")}` },
    { key: "max_total_tokens", used: totals.tokens, words: `used ${formatCount(totals.tokens, "token")}` },
    { key: "max_cost", used: totals.cost, words: `cost ${Number(totals.cost.toPrecision(6))}` },
  ] as const;
  const reached = measures.find(({ key, used }) => used >= (limits[key] ?? Infinity));
  if (!reached) return undefined;
  const limit = `limits.${reached.key} is ${limits[reached.key]}`;
  return `The run has ${reached.words}, and ${limit}. To go on, raise it and continue the run with --config.`;
}

/** Returns what a call cost, unless it has no usage or its model has no price. */
export function findCost({ price }: ModelSettings, usage: Usage | undefined): number | undefined {
  return usage && price && priceUsage(usage, price);
}

/** Counts calls to one model against the run's limits. */
function createMeter(bus: Bus, limits: RunLimits, settings: ModelSettings): Meter {
  return {
    open: (call) => bus.openCall(call, settings.name, (totals) => findReachedLimit(totals, limits)),
    close: (call, usage, isLost) => bus.closeCall(call, usage, findCost(settings, usage), isLost),
    hasAnsweredOthers: (call) => bus.hasAnsweredOthers(call, settings.name),
    estimate: (call, usage) => bus.estimateCall(call, usage, findCost(settings, usage)),
  };
}

/** Connects to one of a run's models, counts its calls against the run's limits, and keeps it to the run's pace. */
export function openMeteredModel(run: Run, settings: ModelSettings): { model: Model; meter: Meter } {
  const { host, project, bus } = run;
  const sharePace = (limit: string) => shareRunPace(run, limit);
  const model = createModel(withRememberedAddress(run, settings), { ...host, sharePace, base: project.base });
  return { model, meter: createMeter(bus, project.config.limits, settings) };
}

import type { PathLike, PurePath } from "@ancalagon/fs";
import {
  checkProject,
  forecastSpend,
  readProject,
  type Host,
  type RunOptions,
  type SpendForecast,
} from "@ancalagon/runtime";
import { dryRun } from "@ancalagon/traversal";
import { findFolder } from "../find-facts.ts";
import { checkOutput, type MapOptions } from "../map-folder.ts";
import { prepareConfig } from "./config.ts";
import { findEarlierRun, findUnfinished, requireMapRun } from "./earlier-run.ts";

/** The limits leave each ask so many replies, and so many more tokens for a model that reasons. */
const REPLIES_FOR_EACH_ASK = 3;
const REASONING_FOR_EACH_ASK = 10_000;

/** A small or a finished map has room for so many asks that the forecast could not foresee. */
const SPARE_ASKS = 10;

const UNLIMITED = { max_asks: Number.MAX_SAFE_INTEGER, max_model_calls: 1, max_total_tokens: 1 };

export interface DescribeOptions extends MapOptions {
  readonly model: string;
  /** If this is set, no earlier answer is taken. */
  readonly fresh?: boolean;
  /** This is the earlier run to build on. The default is the user's latest. */
  readonly reuse?: PathLike;
  /** If this is set, the plan is only looked at, so the model needs no key. */
  readonly dryRun?: boolean;
}

/** The items are units, parts of units, summaries and calls to bridge. `reused` more need no ask. */
export interface MapForecast extends SpendForecast {
  readonly reused: number;
}

export interface MapPlan {
  readonly model: string;
  readonly forecast: MapForecast;
  /** These start the run, or with `runDir` continue it. */
  readonly options: RunOptions;
  /** This earlier run was not used, because it is not known to be the user's. */
  readonly passedOver?: PurePath;
}

/** Works out what is left to ask about a folder, and the run that would ask it. It calls no model and writes nothing. */
export async function planRun(host: Host, given: DescribeOptions): Promise<MapPlan> {
  const output = checkOutput(host, given);
  const { settings, makeOptions, hasOwnMaxAsks } = await prepareConfig(host, given);
  await using project = readProject(host, makeOptions(UNLIMITED));
  await checkProject(project, { needsKeys: !given.dryRun });
  const found =
    given.fresh || given.reuse !== undefined
      ? undefined
      : findEarlierRun(host, findFolder(host, given), output, settings.name);
  const earlier = given.reuse === undefined ? found?.dir : requireMapRun(host, given.reuse);
  const reuse = earlier && { dir: earlier };

  const { asks, items, reused, input_tokens } = await dryRun(host, { ...makeOptions(UNLIMITED), reuse });
  const spend = forecastSpend({ asks: asks.length, items, input_tokens }, settings);
  const spent =
    earlier && (await findUnfinished(earlier, project, { hasOwnMaxAsks, tasks: asks.map(({ task }) => task) }));
  const { calls, tokens } = spent ?? { calls: 0, tokens: 0 };
  const expected = asks.length + SPARE_ASKS;
  const options = makeOptions({
    max_asks: calls + 2 * expected,
    max_model_calls: calls + REPLIES_FOR_EACH_ASK * expected,
    max_total_tokens:
      tokens + REPLIES_FOR_EACH_ASK * (input_tokens + spend.output_tokens) + REASONING_FOR_EACH_ASK * expected,
  });
  return {
    model: settings.name,
    forecast: { ...spend, reused },
    options: spent ? { ...options, runDir: earlier } : { ...options, reuse },
    passedOver: found?.passedOver,
  };
}

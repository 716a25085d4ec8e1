// This is the built-in traversal. It uses only what any traversal may, and a config can name it as "@ancalagon/map/traversal".
import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
import { Account } from "./walk/account.ts";
import { bridgeCalls } from "./walk/bridge-calls.ts";
import { describeUnits } from "./walk/describe-units.ts";
import { summarizeTree } from "./walk/summarize-tree.ts";
import { readSystem } from "./walk/system.ts";
import { TOUCHPOINTS } from "./walk/touchpoints.ts";

export { dropFalseQuotes } from "./walk/drop-false-quotes.ts";

export const describeSystem = defineTraversal({
  input: v.object({}),
  answer: Account,
  touchpoints: TOUCHPOINTS,
  async walk(_input, walk) {
    const system = await readSystem(walk);
    const [{ units, gaps }, bridges] = await Promise.all([
      describeUnits(system, walk.ask),
      bridgeCalls(system, walk.ask),
    ]);
    const summaries = await summarizeTree(system, walk.ask, units);
    return { ...summaries, units, bridges, gaps: [...gaps, ...summaries.gaps] };
  },
});

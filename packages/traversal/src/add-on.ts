import type { AddOn } from "@ancalagon/runtime";
import { TRAVERSAL_TABLES } from "./settings.ts";
import { declareWalkFiles, isWalk } from "./stored/files.ts";
import { makeGapRules } from "./stored/gaps.ts";

// These let a reader of runs find their traversals without loading the code that runs one.
export { declareWalkFiles, listWalks } from "./stored/files.ts";
export { WalkResult, type UnseenLines } from "./stored/schemas.ts";

export const TRAVERSAL_ADD_ON: AddOn = {
  tables: TRAVERSAL_TABLES,
  tools: {
    list: () => ["check_traversal", "run_traversal"],
    load: async (name, context) => (await import("./tools/traversal-tools.ts")).loadTraversalTool(name, context),
  },
  loadRun: async (exported, context) => (await import("./engine/load-run.ts")).loadTraversalRun(exported, context),
  declareFiles: (folder) => (isWalk(folder) ? Object.values(declareWalkFiles(folder)) : []),
  listDiscarded: (folder) => declareWalkFiles(folder).outdated.find() ?? [],
  makeGapRules,
};

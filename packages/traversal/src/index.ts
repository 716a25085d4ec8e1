// What a traversal's own code uses. A generated one may import the values here and nothing else.
export { ByteEvidence, Evidence, LineEvidence } from "@ancalagon/contracts";
export { defineTraversal, type Reply, type Traversal, type Walk } from "./program/define.ts";

export { Coverage, TraversalResult } from "./host/coverage.ts";

// What a host uses.
export { traversalTool } from "./agent/tools.ts";
export { traversalRun } from "./host/run-for.ts";
export { dryRun, type Forecast } from "./reuse/dry-run.ts";
export { walksIn } from "./reuse/earlier.ts";
export { reuseOf } from "./reuse/rerun.ts";

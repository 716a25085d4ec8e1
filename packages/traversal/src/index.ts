// What a traversal's own code uses. A generated one may import the values here and nothing else.
export { ByteEvidence, Evidence, LineEvidence } from "@ancalagon/contracts";
export { defineTraversal, type Reply, type Traversal, type Walk } from "./program/define.ts";

export { Coverage, TraversalResult } from "./stored/schemas.ts";

// What a host uses.

export { dryRun, type Forecast } from "./reuse/dry-run.ts";

export { reuseOf } from "./reuse/rerun.ts";

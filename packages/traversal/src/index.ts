// A traversal's own code uses these. A generated one may import only these values.
export { ByteEvidence, Evidence, LineEvidence } from "@ancalagon/contracts";
export {
  defineTraversal,
  type AskReply,
  type BottomUpGroup,
  type BottomUpReply,
  type Traversal,
  type Walk,
} from "./program/define.ts";
export type { AskExtras, Selection } from "./program/protocol.ts";

export { restoreQuotes } from "./engine/restore-quotes.ts";
export { dryRun, walkSoFar, type Forecast } from "./reuse/dry-run.ts";
export { prepareReuse } from "./reuse/rerun.ts";
export { Coverage, TraversalResult } from "./stored/schemas.ts";

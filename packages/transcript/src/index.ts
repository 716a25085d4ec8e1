export { pairCalls, findRepeatedEffect, isInterruption, listOpenCalls, type PairedCall } from "./calls.ts";
export {
  awaitsOperator,
  countTokensSent,
  countTokensShown,
  findCut,
  findDueCut,
  formatLog,
  latestCheckpoint,
} from "./compaction.ts";
export { countRepeats, findFailingLoop } from "./repeats.ts";
export {
  findEnding,
  findFailedLastTurn,
  findLastNews,
  hasCallId,
  lastReply,
  listCalled,
  listResults,
  countNotesRead,
  numberNextTurn,
  readTranscript,
  sinceLastReply,
} from "./transcript.ts";
export { findUnparsedCalls, hasUnparsedCall, UNPARSED_CALL_ADVICE } from "./unparsed-calls.ts";
export { measureView, viewOf, type ViewLimits } from "./view.ts";

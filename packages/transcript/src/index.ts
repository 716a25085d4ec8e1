export { exchangesIn, findRepeatedEffect, isInterruption, openCalls, type Exchange } from "./calls.ts";
export { awaitsOperator, countTokensShown, cutFor, findDueCut, formatLog, latestCheckpoint } from "./compaction.ts";
export { countRepeats, findFailingLoop } from "./repeats.ts";
export {
  findEnding,
  findFailedLastTurn,
  findLastNews,
  lastReply,
  listResults,
  notesRead,
  numberNextTurn,
  readTranscript,
  sinceLastReply,
} from "./transcript.ts";
export { measureView, viewOf, type Room } from "./view.ts";

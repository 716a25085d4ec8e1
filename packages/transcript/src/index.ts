export { cutDue, cutFor, logThrough, tokensShown } from "./compaction.ts";
export { isInstruction, latestCheckpoint, latestHandover } from "./in-force.ts";
export { lastReply, openCalls, readTranscript } from "./transcript.ts";
export { lengthOf, viewOf, type Room } from "./view.ts";

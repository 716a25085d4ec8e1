export { lastReply, openCalls, openTranscript, readTranscript, type Transcript } from "./transcript.ts";
export { lengthOf, viewOf, type Room } from "./view.ts";

import { callsIn, Message, Reply, ToolCall } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { openTaskFolder } from "@ancalagon/store";

/** Reads the transcript in a task's folder, and changes nothing. */
export function readTranscript(fs: FileSystem, folder: PurePath): readonly Message[] {
  return openTaskFolder(fs, folder).transcript.read();
}

/** The model's latest reply. */
export function lastReply(messages: readonly Message[]): Reply | undefined {
  return messages.findLast((message) => message.role === "assistant");
}

/** The calls of the latest reply that have no result yet, each with its place in that reply. */
export function openCalls(messages: readonly Message[]): readonly { call: ToolCall; index: number }[] {
  const reply = lastReply(messages);
  if (!reply) return [];
  // Results are saved in the order of their calls.
  const answered = messages.slice(reply.seq).filter((message) => message.role === "tool").length;
  return callsIn(reply)
    .map((call, index) => ({ call, index }))
    .slice(answered);
}

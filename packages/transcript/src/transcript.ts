import {
  callsIn,
  DamagedFile,
  Message,
  openJournal,
  readJournal,
  taskFiles,
  timestamp,
  type Clock,
  type Draft,
  type Reply,
  type ToolCall,
} from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";

/** A task's conversation, open for its one writer. */
export interface Transcript {
  readonly messages: readonly Message[];
  /** Stamps the message and syncs it to disk. */
  append(draft: Draft): void;
}

/** Refuses a history with a line missing or repeated, which would otherwise pass for a whole one. */
function inSequence(path: PurePath, messages: readonly Message[]): readonly Message[] {
  const index = messages.findIndex((message, at) => message.seq !== at + 1);
  if (index === -1) return messages;
  throw new DamagedFile(`${path.text}, line ${index + 1},`, [`its seq is ${messages[index]?.seq}, not ${index + 1}`]);
}

/** Opens the transcript in a task's folder, setting aside a last line that a crash tore. */
export function openTranscript(fs: FileSystem, folder: PurePath, writer: { agent: number; clock: Clock }): Transcript {
  const path = taskFiles(folder).transcript;
  const journal = openJournal(fs, path, Message);
  return {
    messages: inSequence(path, journal.records),
    append: (draft) =>
      journal.append({ ...draft, agent: writer.agent, seq: journal.records.length + 1, ts: timestamp(writer.clock) }),
  };
}

/** Reads the transcript in a task's folder, and changes nothing. */
export function readTranscript(fs: FileSystem, folder: PurePath): readonly Message[] {
  const path = taskFiles(folder).transcript;
  return inSequence(path, readJournal(fs, path, Message));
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

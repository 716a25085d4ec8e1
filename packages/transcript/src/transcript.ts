import { Ending, makeFailure, Message, Reply, ToolResult } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { openTaskFolder } from "@ancalagon/store";
import { readFacts } from "./facts.ts";

/** Reads the transcript in a task's folder, and changes nothing. */
export function readTranscript(fs: FileSystem, folder: PurePath): readonly Message[] {
  return openTaskFolder(fs, folder).transcript.read();
}

/** Returns the model's latest reply. */
export function lastReply(messages: readonly Message[]): Reply | undefined {
  return messages.findLast((message) => message.role === "assistant");
}

/** Returns the messages that follow the latest reply. */
export function sinceLastReply(messages: readonly Message[]): readonly Message[] {
  return messages.slice(lastReply(messages)?.seq ?? 0);
}

/** Returns the number of the next turn, counting from 1. */
export function numberNextTurn(messages: readonly Message[]): number {
  return readFacts(messages).replies + 1;
}

export function listResults(messages: readonly Message[]): ToolResult[] {
  return messages.filter((message) => message.role === "tool").map(({ blocks }) => blocks[0]);
}

/** Returns the tool of each call that has succeeded, in order. */
export const listCalled = (messages: readonly Message[]): string[] => [...readFacts(messages).called];

/** Returns whether any call in the transcript has this id. */
export const hasCallId = (messages: readonly Message[], id: string): boolean => readFacts(messages).callIds.has(id);

/** Returns how many notes the model has been given. */
export const countNotesRead = (messages: readonly Message[]): number => readFacts(messages).notesRead;

/** Returns the last bus event that the model has been told of. */
export const findLastNews = (messages: readonly Message[]): number => readFacts(messages).lastNews;

/** Returns the ending that a call of the latest reply reached, unless the agent has been told something since. */
export function findEnding(messages: readonly Message[]): Ending | undefined {
  const recent = sinceLastReply(messages);
  if (recent.some((message) => message.role === "user")) return undefined;
  const ending = listResults(recent).find((result) => result.ending)?.ending;
  return ending?.kind === "completed" && lastReply(messages)?.forced ? { ...ending, kind: "exhausted" } : ending;
}

/** Returns the failure with which an attempt ends when its forced last turn has reached no ending of its own. */
export function findFailedLastTurn(messages: readonly Message[]): Ending | undefined {
  const forced = lastReply(messages)?.forced;
  if (forced === undefined) return undefined;
  const refusal = listResults(sinceLastReply(messages)).find(({ name, status }) => name === forced && status !== "ok");
  const reason = refusal?.text ?? `It did not call ${forced}.`;
  return makeFailure(`The budget ran out, and the forced last turn gave no answer. ${reason}`);
}

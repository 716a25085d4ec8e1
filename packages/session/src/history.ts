import type { Child, Ending, Message, ToolResult } from "@ancalagon/contracts";
import { uncollected } from "@ancalagon/tools";
import { lastReply } from "@ancalagon/transcript";

type Messages = readonly Message[];

function latest(messages: Messages, field: "note" | "news_through"): number {
  const found = messages.findLast((message) => message.role === "user" && message[field] !== undefined);
  return found?.role === "user" ? (found[field] ?? 0) : 0;
}

/** The id of the last note that the model has been given. */
export const notesRead = (messages: Messages): number => latest(messages, "note");

/** The last bus event that the model has been told of. */
export const newsThrough = (messages: Messages): number => latest(messages, "news_through");

/** What the model has not been told. Not "since it idled": a child can settle while a model call is in flight. */
export function newsIn(children: readonly Child[], messages: Messages): readonly Child[] {
  const told = newsThrough(messages);
  return uncollected(children).filter((child) => child.event > told);
}

/** The number of the next turn. */
export function nextTurn(messages: Messages): number {
  return messages.filter((message) => message.role === "assistant").length + 1;
}

/** The results among `messages`. */
export function resultsIn(messages: Messages): ToolResult[] {
  return messages.filter((message) => message.role === "tool").map(({ blocks }) => blocks[0]);
}

/** What has been said since the latest reply. */
export function sinceLastReply(messages: Messages): Messages {
  return messages.slice(lastReply(messages)?.seq ?? 0);
}

/** The ending that the latest reply reached, unless something has been said to the agent since. */
export function standingEnding(messages: Messages): Ending | undefined {
  const recent = sinceLastReply(messages);
  if (recent.some((message) => message.role === "user")) return undefined;
  const ending = resultsIn(recent).find((result) => result.ending)?.ending;
  return ending?.kind === "completed" && lastReply(messages)?.forced ? { ...ending, kind: "exhausted" } : ending;
}

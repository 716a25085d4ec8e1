import { ANSWERED, isAmong, ROOT, type AgentEvent, type ForkPlan, type Message } from "@ancalagon/contracts";
import type { AttemptLog } from "@ancalagon/runtime";
import { pairCalls } from "@ancalagon/transcript";

/**
 * Finds where a run stood just before the root's message `seq + 1`: how many of its events had happened, and the moment.
 * Times can tie, so an event that one of the root's calls caused is kept or left out by its key.
 */
export function findRunCut(
  root: readonly Message[],
  seq: number,
  events: readonly AgentEvent[],
  now: string,
): Pick<ForkPlan, "events" | "moment"> {
  const isKept = new Map(pairCalls(root).map(({ effect, result }) => [effect, (result?.seq ?? Infinity) <= seq]));
  const told = new Set(root.slice(0, seq).map((message) => message.role === "user" && message.news_through));
  const isNeeded = ({ id, agent, status, key = "" }: AgentEvent) =>
    told.has(id) || isKept.get(key) === true || (agent === root[seq - 1]?.agent && status === "running");
  const needed = events.findLastIndex(isNeeded);

  const until = root[seq]?.ts ?? now;
  const isLater = ({ task, status, ts, key = "" }: AgentEvent) =>
    ts >= until ||
    isKept.get(key) === false ||
    (task === ROOT && status !== "collected" && isAmong([...ANSWERED, "cancelled"], status));
  const end = events.findIndex((event, index) => index > needed && isLater(event));
  const firstLater = events[end];
  if (!firstLater) return { events: events.length, moment: until };
  return { events: end, moment: firstLater.ts < until ? firstLater.ts : until };
}

/** Counts the messages that a task other than the root had written by `moment`. `attempts` are as they stood then. */
export function countWritten(messages: readonly Message[], attempts: readonly AttemptLog[], moment: string): number {
  const ended = new Set(attempts.map((attempt) => attempt.ended?.agent));
  // An answer to a question is stored under the attempt that asked it, though it comes after that attempt's end.
  return messages.findLastIndex(({ ts, role, agent }) => ts < moment || (role !== "user" && ended.has(agent))) + 1;
}

import { ANSWERED, isAmong, ROOT, type AgentEvent, type Message } from "@ancalagon/contracts";
import { exchangesIn } from "@ancalagon/session";

/** The part of a run that a fork keeps. */
export interface RunCut {
  /** The start of the source's event log. */
  readonly events: readonly AgentEvent[];
  /** What tasks other than the root wrote before this time is kept. */
  readonly moment: string;
}

function isFinal({ task, status }: AgentEvent): boolean {
  return task === ROOT && status !== "collected" && isAmong([...ANSWERED, "cancelled"], status);
}

/**
 * The run as it was just before the root's message `seq + 1`. Whatever the root's later calls did is left out by its key,
 * and whatever its earlier ones did is kept by its key, since times can tie.
 */
export function findRunCut(
  messages: readonly Message[],
  seq: number,
  events: readonly AgentEvent[],
  now: string,
): RunCut {
  const isKept = new Map(exchangesIn(messages).map(({ effect, result }) => [effect, (result?.seq ?? Infinity) <= seq]));
  const kept = messages.slice(0, seq);
  const told = kept.reduce(
    (last, message) => Math.max(last, (message.role === "user" && message.news_through) || 0),
    0,
  );
  const isNeeded = ({ id, agent, status, key = "" }: AgentEvent) =>
    id === told || isKept.get(key) === true || (agent === kept.at(-1)?.agent && status === "running");
  const needed = events.findLastIndex(isNeeded);

  const until = messages[seq]?.ts ?? now;
  const isLater = (event: AgentEvent) => event.ts >= until || isKept.get(event.key ?? "") === false || isFinal(event);
  const end = events.findIndex((event, index) => index > needed && isLater(event));
  const first = events[end];
  if (!first) return { events, moment: until };
  return { events: events.slice(0, end), moment: first.ts < until ? first.ts : until };
}

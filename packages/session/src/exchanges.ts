import { callsIn, isRecord, type Message, type ToolCall, type ToolMessage } from "@ancalagon/contracts";
import { sha256 } from "@ancalagon/tools";
import { effectId } from "./ledger.ts";

/** A call, and the message that holds its result, if it has one. */
export interface Exchange {
  readonly effect: string;
  readonly call: ToolCall;
  readonly result?: ToolMessage;
}

/** Every call in a transcript. Results follow their reply, in the order of its calls. */
export function exchangesIn(messages: readonly Message[]): Exchange[] {
  const spoken = messages.filter(({ role }) => role === "assistant" || role === "tool");
  return spoken.flatMap((reply, at) => {
    if (reply.role !== "assistant") return [];
    const calls = callsIn(reply);
    const following = spoken.slice(at + 1, at + 1 + calls.length);
    const nextReply = following.findIndex(({ role }) => role === "assistant");
    const results = following.slice(0, nextReply === -1 ? undefined : nextReply).filter((next) => next.role === "tool");
    return calls.map((call, index) => ({ effect: effectId(reply.turn, index), call, result: results[index] }));
  });
}

/** Returns whether a message is the result of a call that an attempt did not live to finish. */
export function isInterruption(message: Message | undefined): boolean {
  return message?.role === "tool" && message.blocks[0].status === "interrupted";
}

const wasInterrupted = ({ result }: Exchange) => isInterruption(result);

function sortKeys(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;
}

function normaliseArguments(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text.trim() || "{}"), sortKeys);
  } catch {
    // Arguments that are not JSON, or are nested too deeply to walk, are compared as they were written.
    return text;
  }
}

const meanings = new WeakMap<ToolCall, string>();

/** A digest that two calls share when they differ only in spacing or in the order of keys. */
export function meaningOf(call: ToolCall): string {
  const meaning = meanings.get(call) ?? sha256(`${call.name} ${normaliseArguments(call.arguments)}`);
  meanings.set(call, meaning);
  return meaning;
}

/** The id of the interrupted call that `call` makes again, if it does. Under a new id, one effect would pass for two. */
export function repeatedEffect(messages: readonly Message[], call: ToolCall): string | undefined {
  const settled = exchangesIn(messages).filter(({ result }) => result);
  if (!settled.some(wasInterrupted)) return undefined;
  const meaning = meaningOf(call);
  const alike = settled.filter((earlier) => meaningOf(earlier.call) === meaning);
  return alike[alike.findLastIndex((earlier) => !wasInterrupted(earlier)) + 1]?.effect;
}

import { hash } from "node:crypto";
import { isRecord, listCalls, memoize, Message, ToolCall, ToolMessage } from "@ancalagon/contracts";
import { readFacts } from "./facts.ts";

/** A call, and the message that holds its result, if it has one. */
export interface PairedCall {
  /** The ledger and the call's tool know the call by this id, which is the same in every attempt. */
  readonly effect: string;
  readonly turn: string;
  readonly call: ToolCall;
  result?: ToolMessage;
}

/** Returns every call in a transcript. Results follow their reply in the order of its calls, and are paired by that. */
export function pairCalls(messages: readonly Message[]): PairedCall[] {
  const calls: PairedCall[] = [];
  let open: PairedCall[] = [];
  for (const message of messages) {
    if (message.role === "assistant") {
      const { turn } = message;
      open = listCalls(message).map((call, index) => ({ effect: `${turn}-${index + 1}`, turn, call }));
      calls.push(...open);
    } else if (message.role === "tool") {
      const answered = open.shift();
      if (answered) answered.result = message;
    }
  }
  return calls;
}

/** Returns the calls of the latest reply that have no result yet. */
export function listOpenCalls(messages: readonly Message[]): PairedCall[] {
  const latest = messages.findLastIndex(({ role }) => role === "assistant");
  return pairCalls(messages.slice(latest)).filter(({ result }) => !result);
}

/** Returns whether a message is the result of a call that an attempt did not live to finish. */
export function isInterruption(message: Message | undefined): message is ToolMessage {
  return message?.role === "tool" && message.blocks[0].status === "interrupted";
}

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

/** Returns a digest that two calls share when they differ only in spacing or in the order of keys. */
export const digestCall = memoize((call: ToolCall) =>
  hash("sha256", `${call.name} ${normaliseArguments(call.arguments)}`),
);

/** Returns the id of the interrupted call that `call` makes again, if any. Under a new id, one effect would pass for two. */
export function findRepeatedEffect(messages: readonly Message[], call: ToolCall): string | undefined {
  if (!readFacts(messages).hasInterruption) return undefined;
  const alike = pairCalls(messages).filter((old) => old.result && digestCall(old.call) === digestCall(call));
  return alike[alike.findLastIndex(({ result }) => !isInterruption(result)) + 1]?.effect;
}

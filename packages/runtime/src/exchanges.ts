import { callsIn, type Message, type ToolCall, type ToolMessage } from "@ancalagon/contracts";
import { effectId } from "@ancalagon/session";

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

import { head, textIn, type Message, type Reply, type ToolResult, type ViewMessage } from "@ancalagon/contracts";
import { demoted, demotionBoundary } from "./demotion.ts";
import { inForce } from "./in-force.ts";
import { cutBlock, reasoningWithin } from "./long-reply.ts";
import { tellOfRepeats } from "./repeat-notice.ts";

/** How much of the history a request may carry. */
export interface Room {
  /** Old output is demoted above this many tokens. */
  readonly tokens: number;
  /** No one result, or part of a long reply, is sent longer than this many characters. */
  readonly resultLength: number;
}

/** Some servers refuse a user message straight after a tool result. */
const BRIDGE: ViewMessage = { role: "assistant", blocks: [{ kind: "text", text: "Noted." }] };

/** However little room there is, a part of a reply is sent whole up to this many characters. */
const LONG_REPLY = 4000;

function fitted(result: ToolResult, length: number): ToolResult {
  if (result.saved === undefined || result.text.length <= length) return result;
  const notice = `[Cut to fit the context window. It is saved as ${result.saved}. Ask for less at a time.]`;
  return { ...result, text: `${head(result.text, length)}\n${notice}` };
}

/** A reply that ran on until the window was full must not keep it full for ever. */
function fittedReply(reply: Reply, room: Room): ViewMessage {
  const { blocks, opaque } = reply;
  const length = Math.max(room.resultLength, LONG_REPLY);
  if (length === Infinity) return { role: "assistant", blocks, opaque };
  return {
    role: "assistant",
    blocks: blocks.map((block) => cutBlock(block, length)),
    opaque: reasoningWithin(reply, length),
  };
}

function asSent(message: Message, room: Room, shrink: (result: ToolResult) => ToolResult): ViewMessage {
  switch (message.role) {
    case "user":
    case "checkpoint":
      return { role: "user", text: textIn(message) };
    case "assistant":
      return fittedReply(message, room);
    case "tool":
      return { role: "tool", result: tellOfRepeats(shrink(message.blocks[0])) };
  }
}

/** What a model is sent of a transcript. Adding messages leaves its start unchanged, until it has to shrink. */
export function viewOf(transcript: readonly Message[], room: Room): readonly ViewMessage[] {
  const messages = inForce(transcript);
  const boundary = demotionBoundary(messages, room.tokens);
  const fit = (result: ToolResult) => fitted(result, room.resultLength);
  const view: ViewMessage[] = [];
  for (const next of messages.map((message, index) => asSent(message, room, index < boundary ? demoted : fit))) {
    if (next.role === "assistant" && next.blocks.length === 0) continue;
    const previous = view.at(-1);
    if (next.role === "user" && previous?.role === "tool") view.push(BRIDGE, next);
    // Strict chat templates refuse two user messages in a row.
    else if (next.role === "user" && previous?.role === "user") {
      view[view.length - 1] = { role: "user", text: `${previous.text}\n\n${next.text}` };
    } else view.push(next);
  }
  return view;
}

/** About how many characters a view holds. */
export function lengthOf(view: readonly ViewMessage[]): number {
  return JSON.stringify(view).length;
}

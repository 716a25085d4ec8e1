import {
  BRIDGE_TEXT,
  head,
  joinText,
  mapChanges,
  memoize,
  type Message,
  type ToolResult,
  type ViewMessage,
} from "@ancalagon/contracts";
import { applyCheckpoint } from "./compaction.ts";
import { demoteOldOutput, WORTH_DEMOTING } from "./demotion.ts";
import { cutReply } from "./long-reply.ts";
import { tellOfRepeats } from "./repeats.ts";

/** How much of the history a request may carry. */
export interface ViewLimits {
  /** Old output and old reasoning are demoted above this many tokens. */
  readonly tokens: number;
  /** No one result, or part of a long reply, is sent longer than this many characters. */
  readonly resultLength: number;
}

const BRIDGE: ViewMessage = { role: "assistant", blocks: [{ kind: "text", text: BRIDGE_TEXT }] };

/** However little room there is, a part of a reply is sent whole up to this many characters. */
const LONG_REPLY = 4000;

function cutResult(result: ToolResult, length: number): ToolResult {
  if (result.saved === undefined || result.text.length <= Math.max(length, WORTH_DEMOTING)) return result;
  const notice = `[Cut to fit the context window. It is saved as ${result.saved}. Ask for less at a time.]`;
  return { ...result, text: `${head(result.text, length)}\n${notice}` };
}

function toViewMessage(message: Message, { tokens, resultLength }: ViewLimits): ViewMessage {
  if (message.role === "tool")
    return { role: "tool", result: tellOfRepeats(cutResult(message.blocks[0], resultLength)) };
  if (message.role !== "assistant") return { role: "user", text: joinText(message) };
  // A reply that ran on until the window was full must not keep it full for ever.
  const blockLength = Math.max(resultLength, LONG_REPLY);
  const { blocks, opaque } = cutReply(message, blockLength, Math.min(blockLength, Math.max(tokens * 4, LONG_REPLY)));
  return { role: "assistant", blocks, opaque };
}

/** A message is the same object in every view, so that whoever writes the request can keep its work on it too. */
const convertWithin = memoize((room: ViewLimits) => mapChanges((message: Message) => toViewMessage(message, room)));

/** Returns what a model is sent of a transcript. Adding messages leaves its start unchanged, until it has to shrink. */
export function viewOf(transcript: readonly Message[], room: ViewLimits): readonly ViewMessage[] {
  const view: ViewMessage[] = [];
  for (const next of convertWithin(room)(demoteOldOutput(applyCheckpoint(transcript), room.tokens))) {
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

/** Returns about how many characters a view holds. */
export function measureView(view: readonly ViewMessage[]): number {
  return JSON.stringify(view).length;
}

import { joinText, listCalls, makeFailure, type Ending, type Message } from "@ancalagon/contracts";
import { lastReply } from "./transcript.ts";

/** Models are trained to write a call in one of these forms, which their server is meant to turn into a call. */
const WRITTEN_CALL = new RegExp(
  [
    String.raw`<(tool_call|function_call|tools)>\s*[{[<\w]`,
    String.raw`<(function=|invoke name=)`,
    String.raw`\[TOOL_CALLS\]`,
    String.raw`<[|｜](python_tag|tool[_▁]call)`,
    String.raw`\bto=functions\.`,
    String.raw`^\s*\[\w+\(\w+=`,
    String.raw`\{\s*"name"\s*:\s*"[\w-]+"\s*,\s*"(arguments|parameters)"\s*:`,
  ].join("|"),
);

/** An attempt ends after this many such replies in a row. */
const ENDED_AT = 3;

/** What the person who runs the server needs to know. */
export const UNPARSED_CALL_ADVICE =
  "A tool call came as text, so the server seems to parse no tool calls. Start llama.cpp with --jinja, or vLLM with --enable-auto-tool-choice and the model's --tool-call-parser.";

/** Returns whether a message is a reply that has no call, and has one written out in its prose. */
export function hasUnparsedCall(message: Message | undefined): boolean {
  if (message?.role !== "assistant" || listCalls(message).length > 0) return false;
  // A reply with no prose at all may have made its call in the middle of its reasoning.
  const text = joinText(message);
  return text === "" ? JSON.stringify(message.opaque ?? "").includes("<tool_call>") : WRITTEN_CALL.test(text);
}

/** Returns the failure of an attempt whose calls keep arriving as text, or did so on its last turn. */
export function findUnparsedCalls(messages: readonly Message[], agent: number): Ending | undefined {
  if (!hasUnparsedCall(lastReply(messages))) return undefined;
  const replies = messages.filter((message) => message.role === "assistant").filter((reply) => reply.agent === agent);
  const count = replies.at(-1)?.forced === undefined ? ENDED_AT : 1;
  const isOver = replies.length >= count && replies.slice(-count).every(hasUnparsedCall);
  return isOver ? makeFailure(UNPARSED_CALL_ADVICE) : undefined;
}

import { estimateTokens, joinText, listCalls, parseJson, type TextBlock, type ToolCall } from "@ancalagon/contracts";
import * as v from "valibot";
import type { ServerRequest } from "./server-request.ts";

type Blocks = readonly (TextBlock | ToolCall)[];

/** One reply in both forms: a JSON body, and the events of a stream. */
interface ReplyForms {
  readonly whole: unknown;
  readonly events: readonly string[];
}

function writeEvent(data: Readonly<Record<string, unknown>>): string {
  return `${typeof data.type === "string" ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
}

function writeChat(blocks: Blocks, model: unknown, input: number, output: number): ReplyForms {
  const content = joinText({ blocks }) || null;
  const calls = listCalls({ blocks }).map(({ id, name, arguments: args }) => ({
    id,
    type: "function",
    function: { name, arguments: args },
  }));
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const stamp = { id: "chatcmpl-scripted", created: 0, model };
  const message = { role: "assistant", content, tool_calls: calls.length > 0 ? calls : undefined };
  const chunk = (fields: object) => writeEvent({ ...stamp, object: "chat.completion.chunk", ...fields });
  const change = (delta: object) => chunk({ choices: [{ index: 0, delta, finish_reason: null }] });
  return {
    whole: { ...stamp, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage },
    events: [
      change({ role: "assistant", content }),
      ...calls.flatMap((each, index) => [
        change({ tool_calls: [{ index, ...each, function: { name: each.function.name, arguments: "" } }] }),
        change({ tool_calls: [{ index, function: { arguments: each.function.arguments } }] }),
      ]),
      chunk({ choices: [{ index: 0, delta: {}, finish_reason }] }),
      chunk({ choices: [], usage }),
      "data: [DONE]\n\n",
    ],
  };
}

function toOutputItem(block: TextBlock | ToolCall, index: number) {
  const stamp = { id: `item_${index}`, status: "completed" };
  if (block.kind === "tool_call") {
    return { ...stamp, type: "function_call", call_id: block.id, name: block.name, arguments: block.arguments };
  }
  const content = [{ type: "output_text", text: block.text, annotations: [] }];
  return { ...stamp, type: "message", role: "assistant", content };
}

function writeResponses(blocks: Blocks, model: unknown, input: number, output: number): ReplyForms {
  const items = blocks.map(toOutputItem);
  const usage = { input_tokens: input, output_tokens: output, total_tokens: input + output };
  const stamp = { id: "resp_scripted", object: "response", created_at: 0, model };
  const whole = { ...stamp, status: "completed", output: items, usage };
  const events = [
    { type: "response.created", response: { ...stamp, status: "in_progress", output: [] } },
    ...items.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item },
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: "response.completed", response: whole },
  ];
  return { whole, events: events.map((data, sequence_number) => writeEvent({ ...data, sequence_number })) };
}

function toContentBlock(block: TextBlock | ToolCall) {
  if (block.kind === "text") return { type: "text", text: block.text };
  const input = parseJson(v.unknown(), block.arguments);
  return {
    type: "tool_use",
    id: block.id,
    name: block.name,
    input: input.kind === "valid" ? input.value : block.arguments,
  };
}

function writeBlockEvents(block: TextBlock | ToolCall, index: number) {
  const [empty, delta] =
    block.kind === "text"
      ? [{ text: "" }, { type: "text_delta", text: block.text }]
      : [{ input: {} }, { type: "input_json_delta", partial_json: block.arguments }];
  return [
    { type: "content_block_start", index, content_block: { ...toContentBlock(block), ...empty } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

function writeMessages(blocks: Blocks, model: unknown, input: number, output: number): ReplyForms {
  const stop_reason = listCalls({ blocks }).length > 0 ? "tool_use" : "end_turn";
  const stamp = { id: "msg_scripted", type: "message", role: "assistant", model };
  const opening = { ...stamp, content: [], stop_reason: null, usage: { input_tokens: input, output_tokens: 1 } };
  const events = [
    { type: "message_start", message: opening },
    ...blocks.flatMap(writeBlockEvents),
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: output } },
    { type: "message_stop" },
  ];
  const usage = { input_tokens: input, output_tokens: output };
  return {
    whole: { ...stamp, content: blocks.map(toContentBlock), stop_reason, usage },
    events: events.map(writeEvent),
  };
}

const WRITERS = { chat: writeChat, responses: writeResponses, messages: writeMessages };

/** Writes `blocks` in the API and the form that `request` asked for. */
export function writeReply(blocks: Blocks, { api, body }: ServerRequest): { type: string; text: string } {
  const tokens = (value: unknown) => estimateTokens(JSON.stringify(value).length);
  const { whole, events } = WRITERS[api](blocks, body.model, tokens(body), tokens(blocks));
  if (body.stream === true) return { type: "text/event-stream", text: events.join("") };
  return { type: "application/json", text: JSON.stringify(whole) };
}

import { joinText, type ModelSettings } from "@ancalagon/contracts";
import type { OpenAI } from "openai";
import type { Quirks } from "../../quirks.ts";
import type { ModelPrompt, PromptMessage, ReplyContent } from "../api.ts";

type ChatMessage = OpenAI.ChatCompletionMessageParam;

function writeReply({ parts, carried }: ReplyContent, quirks: Quirks): ChatMessage {
  const calls = parts
    .filter((part) => part.kind === "tool_call")
    .map(({ id, name, arguments: args, carried: extra }) => ({
      id,
      type: "function" as const,
      function: { name, arguments: args },
      ...extra,
    }));
  return {
    role: "assistant",
    content: joinText({ blocks: parts }) || null,
    tool_calls: calls.length > 0 ? calls : undefined,
    ...(quirks.has("reasoning-in-every-reply") && { reasoning_content: "" }),
    ...carried,
  };
}

function writeMessage(message: PromptMessage, quirks: Quirks): ChatMessage {
  if (message.role === "assistant") return writeReply(message, quirks);
  return message.role === "user"
    ? { role: "user", content: message.text }
    : { role: "tool", tool_call_id: message.call, content: message.text };
}

/**
 * Marks the system prompt, the end of this request and the end of the last one as places to cache up to. Unmarked text
 * takes the same form, so a message differs from turn to turn by its marker alone.
 */
function addCacheMarkers(messages: readonly ChatMessage[]): ChatMessage[] {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  const marked = new Set([0, lastReply - 1, messages.length - 1]);
  return messages.map((message, index) => {
    if (message.role === "assistant" || message.role === "function" || typeof message.content !== "string")
      return message;
    const marker = marked.has(index) && { cache_control: { type: "ephemeral" } };
    return { ...message, content: [{ type: "text", text: message.content, ...marker }] };
  });
}

function writeMessages(prompt: ModelPrompt, settings: ModelSettings, quirks: Quirks): ChatMessage[] {
  const messages = prompt.messages.map((message) => writeMessage(message, quirks));
  if (prompt.system !== "") messages.unshift({ role: "system", content: prompt.system });
  // Anthropic's models cache only what is marked, and routers know them by this prefix.
  const wantsMarkers = settings.cache_markers ?? settings.name.startsWith("anthropic/");
  return wantsMarkers && !quirks.has("no-cache-markers") ? addCacheMarkers(messages) : messages;
}

/** The body has as few fields as will do, because every field is refused by some server. */
export function writeChatRequest(prompt: ModelPrompt, settings: ModelSettings, quirks: Quirks): object {
  const { tools, choice, stream } = prompt;
  const body: OpenAI.ChatCompletionCreateParams = {
    model: settings.name,
    messages: writeMessages(prompt, settings, quirks),
    tools: tools.length > 0 ? tools.map((tool) => ({ type: "function", function: tool })) : undefined,
    tool_choice: typeof choice === "object" ? { type: "function", function: choice } : choice,
    [quirks.has("max-completion-tokens") ? "max_completion_tokens" : "max_tokens"]: settings.max_output_tokens,
    ...(stream && { stream, stream_options: quirks.has("no-stream-options") ? undefined : { include_usage: true } }),
  };
  return { ...body, reasoning_effort: settings.reasoning_effort };
}

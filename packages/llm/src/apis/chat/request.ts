import { textIn, type ModelSettings } from "@ancalagon/contracts";
import type { OpenAI } from "openai";
import type { Quirks } from "../../quirks.ts";
import type { Prompt, Said, Turn } from "../api.ts";

type Message = OpenAI.ChatCompletionMessageParam;

function assistant({ parts, carried }: Said, quirks: Quirks): Message {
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
    content: textIn({ blocks: parts }) || null,
    tool_calls: calls.length > 0 ? calls : undefined,
    ...(quirks.has("reasoning-in-every-reply") && { reasoning_content: "" }),
    ...carried,
  };
}

function messageOf(turn: Turn, quirks: Quirks): Message {
  if (turn.role === "assistant") return assistant(turn, quirks);
  return turn.role === "user"
    ? { role: "user", content: turn.text }
    : { role: "tool", tool_call_id: turn.call, content: turn.text };
}

/**
 * Marks the system prompt, the end of this request and the end of the last one as places to cache up to. Unmarked text
 * takes the same form, so a message differs from turn to turn by its marker alone.
 */
function withCacheMarkers(messages: readonly Message[]): Message[] {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  const marked = new Set([0, lastReply - 1, messages.length - 1]);
  return messages.map((message, index) => {
    if (message.role === "assistant" || message.role === "function" || typeof message.content !== "string")
      return message;
    const marker = marked.has(index) && { cache_control: { type: "ephemeral" } };
    return { ...message, content: [{ type: "text", text: message.content, ...marker }] };
  });
}

function messagesOf({ system, turns }: Prompt, settings: ModelSettings, quirks: Quirks): Message[] {
  const messages = turns.map((turn) => messageOf(turn, quirks));
  if (system !== "") messages.unshift({ role: "system", content: system });
  // Anthropic's models cache only what is marked, and routers know them by this prefix.
  const wantsMarkers = settings.cache_markers ?? settings.name.startsWith("anthropic/");
  return wantsMarkers && !quirks.has("no-cache-markers") ? withCacheMarkers(messages) : messages;
}

/** The body of a Chat Completions request. It has as few fields as will do, since each is refused somewhere. */
export function chatRequest(prompt: Prompt, settings: ModelSettings, quirks: Quirks): object {
  const { tools, choice, stream } = prompt;
  const body: OpenAI.ChatCompletionCreateParams = {
    model: settings.name,
    messages: messagesOf(prompt, settings, quirks),
    tools: tools.length > 0 ? tools.map((tool) => ({ type: "function", function: tool })) : undefined,
    tool_choice: typeof choice === "object" ? { type: "function", function: choice } : choice,
    [quirks.has("max-completion-tokens") ? "max_completion_tokens" : "max_tokens"]: settings.max_output_tokens,
    ...(stream && { stream, stream_options: quirks.has("no-stream-options") ? undefined : { include_usage: true } }),
  };
  return { ...body, reasoning_effort: settings.reasoning_effort };
}

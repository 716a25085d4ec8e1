import { joinText, mapChanges, memoize, type ModelSettings } from "@ancalagon/contracts";
import type { OpenAI } from "openai";
import type { Quirks } from "../../quirks.ts";
import type { ModelPrompt, PromptMessage, ReplyContent } from "../api.ts";
import { CACHE_MARKER, findPlacesToCache } from "../cache-markers.ts";

type ChatMessage = OpenAI.ChatCompletionMessageParam;

/** Gemini wants a signature on the first call of each reply, and takes this one for a call that has none of its own. */
const NO_SIGNATURE = { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } };

function writeReply({ parts, carried }: ReplyContent, quirks: Quirks): ChatMessage {
  const calls = parts
    .filter((part) => part.kind === "tool_call")
    .map(({ id, name, arguments: args, carried: extra }, index) => ({
      id,
      type: "function" as const,
      function: { name, arguments: args },
      ...(index === 0 && quirks.has("signature-in-every-reply") && NO_SIGNATURE),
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

/** Unmarked text takes the same form, so a message differs from turn to turn by its marker alone. */
function writeForCache(message: ChatMessage, isMarked: boolean): ChatMessage {
  if (message.role === "assistant" || message.role === "function" || typeof message.content !== "string")
    return message;
  return { ...message, content: [{ type: "text", text: message.content, ...(isMarked && CACHE_MARKER) }] };
}

/** Every request repeats the earlier messages, so each is written once. */
const writerFor = memoize((quirks: Quirks) => mapChanges((message: PromptMessage) => writeMessage(message, quirks)));
const writeUnmarked = memoize((message: ChatMessage) => writeForCache(message, false));

/** Claude caches only what is marked. Routers name it so, as in "anthropic/…", "~anthropic/…" and "claude-…". */
const CLAUDE = /anthropic[/.]|\bclaude-/i;

function writeMessages(prompt: ModelPrompt, settings: ModelSettings, quirks: Quirks): ChatMessage[] {
  const system: ChatMessage[] = prompt.system === "" ? [] : [{ role: "system", content: prompt.system }];
  const messages = writerFor(quirks)(prompt.messages);
  if (!(settings.cache_markers ?? CLAUDE.test(settings.name)) || quirks.has("no-cache-markers"))
    return [...system, ...messages];
  const marked = findPlacesToCache(prompt);
  return [
    ...system.map((message) => writeForCache(message, true)),
    ...messages.map((message, index) => (marked.has(index) ? writeForCache(message, true) : writeUnmarked(message))),
  ];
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

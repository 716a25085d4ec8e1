import { memoize, type ModelSettings } from "@ancalagon/contracts";
import type { Anthropic } from "@anthropic-ai/sdk";
import * as v from "valibot";
import type { Quirks } from "../../quirks.ts";
import type { ModelPrompt, PromptMessage, ReplyPart } from "../api.ts";
import { CACHE_MARKER, findPlacesToCache } from "../cache-markers.ts";
import { CarriedThinking } from "./blocks.ts";

type Block = Anthropic.ContentBlockParam;

/** This API has no default for the longest reply. The second is for a model that refuses the first. */
const [LONG_REPLY, SHORT_REPLY] = [32_000, 4096];

function writePart(part: ReplyPart): Block[] {
  const { thinking } = v.parse(CarriedThinking, part.carried);
  if (part.kind === "text") return [...thinking, { type: "text", text: part.text }];
  const input: unknown = JSON.parse(part.arguments);
  return [...thinking, { type: "tool_use", id: part.id, name: part.name, input }];
}

function writeBlocks(message: PromptMessage, isMarked: boolean): Block[] {
  if (message.role === "assistant") return message.parts.flatMap(writePart);
  const marker = isMarked && CACHE_MARKER;
  return message.role === "user"
    ? [{ type: "text", text: message.text, ...marker }]
    : [{ type: "tool_result", tool_use_id: message.call, content: message.text, ...marker }];
}

/** Every request repeats the earlier messages, so each is written once. */
const writeUnmarked = memoize((message: PromptMessage) => writeBlocks(message, false));

/** Roles must take turns, so the results of one reply's calls share a message. */
function writeMessages(messages: readonly PromptMessage[], marked: ReadonlySet<number>): Anthropic.MessageParam[] {
  const written: { role: "user" | "assistant"; content: Block[] }[] = [];
  for (const [index, message] of messages.entries()) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = marked.has(index) ? writeBlocks(message, true) : writeUnmarked(message);
    const last = written.at(-1);
    if (last?.role === role) last.content.push(...content);
    else written.push({ role, content: [...content] });
  }
  return written;
}

function chooseLongestReply({ max_output_tokens, context_window }: ModelSettings, quirks: Quirks): number {
  const usual = quirks.has("short-replies") ? SHORT_REPLY : LONG_REPLY;
  // Some servers refuse a request whose prompt and longest reply do not fit the window together.
  return max_output_tokens ?? Math.min(usual, Math.ceil((context_window || Infinity) / 4));
}

function writeThinking(effort: string | undefined, quirks: Quirks): Anthropic.ThinkingConfigParam | undefined {
  if (effort === undefined || quirks.has("no-thinking-setting")) return undefined;
  return { type: effort === "none" ? "disabled" : "adaptive" };
}

function writeChoice(choice: ModelPrompt["choice"]): Anthropic.ToolChoice | undefined {
  if (choice === undefined) return undefined;
  return choice === "required" ? { type: "any" } : { type: "tool", name: choice.name };
}

/** The cache holds the tools, then the system prompt, then the messages. A marker on the system prompt serves all tasks of a role. */
export function writeMessagesRequest(prompt: ModelPrompt, settings: ModelSettings, quirks: Quirks): object {
  const { system, messages, tools, choice, stream } = prompt;
  const effort = settings.reasoning_effort;
  const hasMarkers = (settings.cache_markers ?? true) && !quirks.has("no-cache-markers");
  const writeTool = ({ name, description, parameters }: ModelPrompt["tools"][number]): Anthropic.Tool => ({
    name,
    description,
    input_schema: { ...parameters, type: "object" },
  });
  const body: Anthropic.MessageCreateParams = {
    model: settings.name,
    max_tokens: chooseLongestReply(settings, quirks),
    tools: tools.length > 0 ? tools.map(writeTool) : undefined,
    tool_choice: writeChoice(choice),
    system: system === "" ? undefined : [{ type: "text", text: system, ...(hasMarkers && CACHE_MARKER) }],
    messages: writeMessages(messages, hasMarkers ? findPlacesToCache(prompt) : new Set()),
    thinking: writeThinking(effort, quirks),
    ...(stream && { stream }),
  };
  return { ...body, output_config: effort === undefined || effort === "none" ? undefined : { effort } };
}

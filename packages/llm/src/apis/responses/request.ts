import { mapChanges, memoize, type ModelSettings } from "@ancalagon/contracts";
import type { OpenAI } from "openai";
import type { Quirks } from "../../quirks.ts";
import type { ModelPrompt, PromptMessage, ReplyPart } from "../api.ts";

type InputItem = OpenAI.Responses.ResponseInputItem;

function writePart(part: ReplyPart): InputItem {
  if (part.kind === "tool_call") {
    return { type: "function_call", call_id: part.id, name: part.name, arguments: part.arguments };
  }
  const { id } = part.carried;
  if (typeof id !== "string") return { type: "message", role: "assistant", content: part.text };
  const content = [{ type: "output_text" as const, text: part.text, annotations: [] }];
  return { type: "message", role: "assistant", id, status: "completed", content };
}

/** A server accepts a reasoning item only directly before the item that it led to, under that item's own id. */
function writeWithReasoning(part: ReplyPart): unknown[] {
  const { reasoning, ...fields } = part.carried;
  const before: unknown[] = Array.isArray(reasoning) ? reasoning : [];
  return [...before, { ...writePart(part), ...fields }];
}

function writeMessage(message: PromptMessage): unknown[] {
  if (message.role === "assistant") return message.parts.flatMap(writeWithReasoning);
  const item: InputItem =
    message.role === "user"
      ? { role: "user", content: message.text }
      : { type: "function_call_output", call_id: message.call, output: message.text };
  return [item];
}

/** Every request repeats the earlier messages, so each is written once. */
const writerFor = memoize((_quirks: Quirks) => mapChanges(writeMessage));

/** The body asks the server to store nothing: reasoning comes back encrypted, to be sent again. */
export function writeResponsesRequest(prompt: ModelPrompt, settings: ModelSettings, quirks: Quirks): object {
  const { system, messages, tools, choice, stream } = prompt;
  const effort = settings.reasoning_effort;
  const body: OpenAI.Responses.ResponseCreateParams = {
    model: settings.name,
    instructions: system || undefined,
    // Strict mode, the default here, would make every optional argument required.
    tools: tools.length > 0 ? tools.map((tool) => ({ type: "function", ...tool, strict: false })) : undefined,
    tool_choice: typeof choice === "object" ? { type: "function", ...choice } : choice,
    max_output_tokens: settings.max_output_tokens,
    store: false,
    include: quirks.has("no-encrypted-reasoning") ? undefined : ["reasoning.encrypted_content"],
    ...(stream && { stream }),
  };
  return {
    ...body,
    reasoning: effort === undefined ? undefined : { effort },
    input: writerFor(quirks)(messages).flat(),
  };
}

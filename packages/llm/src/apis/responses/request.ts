import type { ModelSettings } from "@ancalagon/contracts";
import type { OpenAI } from "openai";
import type { Quirks } from "../../quirks.ts";
import type { Part, Prompt, Turn } from "../api.ts";

type Item = OpenAI.Responses.ResponseInputItem;

function itemOf(part: Part): Item {
  if (part.kind === "tool_call") {
    return { type: "function_call", call_id: part.id, name: part.name, arguments: part.arguments };
  }
  const { id } = part.carried;
  if (typeof id !== "string") return { type: "message", role: "assistant", content: part.text };
  const content = [{ type: "output_text" as const, text: part.text, annotations: [] }];
  return { type: "message", role: "assistant", id, status: "completed", content };
}

/** A reasoning item is taken only directly before the item that it led to, under that item's own id. */
function withReasoning(part: Part): unknown[] {
  const { reasoning, ...fields } = part.carried;
  const before: unknown[] = Array.isArray(reasoning) ? reasoning : [];
  return [...before, { ...itemOf(part), ...fields }];
}

function itemsOf(turn: Turn): unknown[] {
  if (turn.role === "assistant") return turn.parts.flatMap(withReasoning);
  const item: Item =
    turn.role === "user"
      ? { role: "user", content: turn.text }
      : { type: "function_call_output", call_id: turn.call, output: turn.text };
  return [item];
}

/** The body of a Responses request. The server stores nothing: reasoning comes back encrypted, to be sent again. */
export function responsesRequest(prompt: Prompt, settings: ModelSettings, quirks: Quirks): object {
  const { system, turns, tools, choice, stream } = prompt;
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
  return { ...body, reasoning: effort === undefined ? undefined : { effort }, input: turns.flatMap(itemsOf) };
}

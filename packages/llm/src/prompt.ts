import { createHash } from "node:crypto";
import {
  isRecord,
  parseJson,
  type ModelRequest,
  type Opaque,
  type ToolCall,
  type ViewMessage,
} from "@ancalagon/contracts";
import * as v from "valibot";
import type { ModelPrompt, PromptMessage } from "./apis/api.ts";
import { Fields } from "./apis/fields.ts";
import { toPortableSchema } from "./portable-schema.ts";
import type { Quirks } from "./quirks.ts";
import { toWellFormedJson } from "./transport/body.ts";

/** A saved reply's `opaque.data`: the fields to send back with the reply, and with each of its blocks. */
export const CarriedFields = v.object({ reply: Fields, blocks: v.array(Fields) });
export type CarriedFields = v.InferOutput<typeof CarriedFields>;

/** Makes nine letters and digits, which every server takes as a call's id. The same seed gives the same id. */
export function makePlainId(seed: string): string {
  return createHash("sha256").update(seed).digest("hex").slice(0, 9);
}

function toLegalName(name: string): string {
  return name.replaceAll(/^[^A-Za-z_]|[^\w-]/g, "_").slice(0, 64) || "unnamed";
}

/** Servers parse the arguments of earlier calls, and refuse the whole request if one is not a JSON object. */
function toLegalArguments(text: string): string {
  const json = parseJson(v.unknown(), text);
  if (json.kind === "invalid" || !isRecord(json.value)) return "{}";
  return /\\ud[89a-f]/i.test(text) ? toWellFormedJson(json.value) : text;
}

/** Every request repeats the earlier calls, so each call is made legal once and kept here. */
const legalCalls = new WeakMap<ToolCall, ToolCall>();

function toLegalCall(call: ToolCall): ToolCall {
  const known = legalCalls.get(call);
  if (known) return known;
  const legal = { ...call, name: toLegalName(call.name), arguments: toLegalArguments(call.arguments) };
  legalCalls.set(call, legal);
  return legal;
}

function readCarried(source: string, opaque: Opaque | undefined): CarriedFields {
  return opaque?.source === source && v.is(CarriedFields, opaque.data) ? opaque.data : { reply: {}, blocks: [] };
}

function toPromptMessage(message: ViewMessage, source: string, quirks: Quirks): PromptMessage {
  const toLegalId = (id: string) =>
    quirks.has("nine-character-ids") && !/^[a-z\d]{9}$/i.test(id) ? makePlainId(id) : id;
  if (message.role === "user") return message;
  if (message.role === "tool") {
    return { role: "tool", call: toLegalId(message.result.call), text: message.result.text || "(no output)" };
  }
  const { reply, blocks } = readCarried(source, quirks.has("no-reasoning-back") ? undefined : message.opaque);
  const parts = message.blocks.map((block, index) => {
    const carried = blocks[index] ?? {};
    if (block.kind === "text") return { ...block, carried };
    const { name, arguments: args } = toLegalCall(block);
    return { kind: block.kind, id: toLegalId(block.id), name, arguments: args, carried };
  });
  return { role: "assistant", parts, carried: reply };
}

/** With one tool on offer "required" means that tool, and servers that ignore a named choice honour it. */
function chooseForcing(force: string | undefined, quirks: Quirks): ModelPrompt["choice"] {
  if (force === undefined) return undefined;
  if (!quirks.has("no-required-choice")) return "required";
  return quirks.has("no-named-choice") ? undefined : { name: force };
}

function foldSystemIntoGoal(prompt: ModelPrompt): ModelPrompt {
  const [first, ...rest] = prompt.messages;
  if (first?.role !== "user" || prompt.system === "") return prompt;
  return { ...prompt, system: "", messages: [{ role: "user", text: `${prompt.system}\n\n${first.text}` }, ...rest] };
}

/** Makes `request` fit to send to the model that `source` names. */
export function buildPrompt(request: ModelRequest, source: string, quirks: Quirks): ModelPrompt {
  const prompt = {
    system: request.system,
    messages: request.messages.map((message) => toPromptMessage(message, source, quirks)),
    tools: request.tools.map((tool) => ({ ...tool, parameters: toPortableSchema(tool.parameters) })),
    choice: chooseForcing(request.force, quirks),
    stream: !quirks.has("no-stream"),
  };
  return quirks.has("no-system-role") ? foldSystemIntoGoal(prompt) : prompt;
}

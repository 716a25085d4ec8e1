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
import { wellFormedJson } from "./transport/body.ts";
import { portable } from "./portable-schema.ts";
import type { Quirks } from "./quirks.ts";
import { Fields, type Prompt, type Turn } from "./apis/api.ts";

/** A saved reply's `opaque.data`: the fields to send back with the reply, and with each of its blocks. */
export const Carried = v.object({ reply: Fields, blocks: v.array(Fields) });
export type Carried = v.InferOutput<typeof Carried>;

/** Nine letters and digits, which every server takes as a call's id. The same seed gives the same id. */
export function plainId(seed: string): string {
  return createHash("sha256").update(seed).digest("hex").slice(0, 9);
}

function legalName(name: string): string {
  return name.replaceAll(/^[^A-Za-z_]|[^\w-]/g, "_").slice(0, 64) || "unnamed";
}

/** Servers parse the arguments of earlier calls, and refuse the whole request if one is not a JSON object. */
function legalArguments(text: string): string {
  const json = parseJson(v.unknown(), text);
  if (json.kind === "invalid" || !isRecord(json.value)) return "{}";
  return /\\ud[89a-f]/i.test(text) ? wellFormedJson(json.value) : text;
}

/** Every request repeats the earlier calls, and one look at each is enough. */
const legalCalls = new WeakMap<ToolCall, ToolCall>();

function legalCall(call: ToolCall): ToolCall {
  const known = legalCalls.get(call);
  if (known) return known;
  const legal = { ...call, name: legalName(call.name), arguments: legalArguments(call.arguments) };
  legalCalls.set(call, legal);
  return legal;
}

function carriedFor(source: string, opaque: Opaque | undefined): Carried {
  return opaque?.source === source && v.is(Carried, opaque.data) ? opaque.data : { reply: {}, blocks: [] };
}

function turnOf(message: ViewMessage, source: string, quirks: Quirks): Turn {
  const idOf = (id: string) => (quirks.has("nine-character-ids") && !/^[a-z\d]{9}$/i.test(id) ? plainId(id) : id);
  if (message.role === "user") return message;
  if (message.role === "tool") {
    return { role: "tool", call: idOf(message.result.call), text: message.result.text || "(no output)" };
  }
  const { reply, blocks } = carriedFor(source, quirks.has("no-reasoning-back") ? undefined : message.opaque);
  const parts = message.blocks.map((block, index) => {
    const carried = blocks[index] ?? {};
    if (block.kind === "text") return { ...block, carried };
    const { name, arguments: args } = legalCall(block);
    return { kind: block.kind, id: idOf(block.id), name, arguments: args, carried };
  });
  return { role: "assistant", parts, carried: reply };
}

/** With one tool on offer "required" means that tool, and servers that ignore a named choice honour it. */
function choiceOf(force: string | undefined, quirks: Quirks): Prompt["choice"] {
  if (force === undefined) return undefined;
  if (!quirks.has("no-required-choice")) return "required";
  return quirks.has("no-named-choice") ? undefined : { name: force };
}

function withoutSystem(prompt: Prompt): Prompt {
  const [first, ...rest] = prompt.turns;
  if (first?.role !== "user" || prompt.system === "") return prompt;
  return { ...prompt, system: "", turns: [{ role: "user", text: `${prompt.system}\n\n${first.text}` }, ...rest] };
}

/** `request` made fit for the model named by `source`. */
export function promptFor(request: ModelRequest, source: string, quirks: Quirks): Prompt {
  const prompt = {
    system: request.system,
    turns: request.messages.map((message) => turnOf(message, source, quirks)),
    tools: request.tools.map((tool) => ({ ...tool, parameters: portable(tool.parameters) })),
    choice: choiceOf(request.force, quirks),
    stream: !quirks.has("no-stream"),
  };
  return quirks.has("no-system-role") ? withoutSystem(prompt) : prompt;
}

import { createHash } from "node:crypto";
import {
  isRecord,
  mapChanges,
  memoize,
  parseJson,
  type ModelRequest,
  type Opaque,
  type ViewMessage,
} from "@ancalagon/contracts";
import * as v from "valibot";
import type { ModelPrompt, PromptMessage, ReplyPart } from "./apis/api.ts";
import { Fields } from "./apis/fields.ts";
import { toPortableSchema } from "./portable-schema.ts";
import type { Quirks, Workarounds } from "./quirks.ts";
import { isRefused } from "./refused-reasoning.ts";
import { toWellFormedJson } from "./transport/body.ts";

/** A saved reply's `opaque.data`: the fields to send back with the reply, and with each of its blocks. */
export const CarriedFields = v.object({
  reply: Fields,
  blocks: v.array(Fields),
  /** The reasoning that came at the start of the prose, with its tags. */
  thought: v.optional(v.string()),
});
export type CarriedFields = v.InferOutput<typeof CarriedFields>;

/** Makes nine letters and digits, which every server takes as a call's id. The same seed gives the same id. */
export function makePlainId(seed: string): string {
  return createHash("sha256").update(seed).digest("hex").slice(0, 9);
}

function toLegalName(name: string): string {
  return name.replaceAll(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
}

/** Returns a name as it is sent to a server that wants a letter or an underscore first. */
export function startWithLetter(name: string): string {
  return /^[A-Za-z_]/.test(name) ? name : `_${name}`.slice(0, 64);
}

const toSentName = (name: string, quirks: Quirks) =>
  quirks.has("names-start-with-a-letter") ? startWithLetter(name) : name;

/** Servers parse the arguments of earlier calls, and refuse the whole request if one is not a JSON object. */
function toLegalArguments(text: string): string {
  const json = parseJson(v.unknown(), text);
  if (json.kind === "invalid" || !isRecord(json.value)) return "{}";
  return /\\ud[89a-f]/i.test(text) ? toWellFormedJson(json.value) : text;
}

function readCarried(opaque: Opaque | undefined, source: string, workarounds: Workarounds): CarriedFields {
  const { quirks, refusedReasoning } = workarounds;
  const isWanted =
    opaque?.source === source && !quirks.has("no-reasoning-back") && !isRefused(refusedReasoning, opaque);
  return isWanted && v.is(CarriedFields, opaque.data) ? opaque.data : { reply: {}, blocks: [] };
}

function restoreThought(parts: readonly ReplyPart[], thought: string | undefined): readonly ReplyPart[] {
  if (thought === undefined) return parts;
  const [first, ...rest] = parts;
  if (first?.kind === "text") return [{ ...first, text: thought + first.text }, ...rest];
  return [{ kind: "text", text: thought, carried: {} }, ...parts];
}

function toPromptMessage(message: ViewMessage, source: string, workarounds: Workarounds): PromptMessage {
  const { quirks } = workarounds;
  const toLegalId = (id: string) =>
    quirks.has("nine-character-ids") && !/^[a-z\d]{9}$/i.test(id) ? makePlainId(id) : id;
  if (message.role === "user") return message;
  if (message.role === "tool") {
    return { role: "tool", call: toLegalId(message.result.call), text: message.result.text || "(no output)" };
  }
  const { reply, blocks, thought } = readCarried(message.opaque, source, workarounds);
  const parts = message.blocks.map((block, index) => {
    const carried = blocks[index] ?? {};
    if (block.kind === "text") return { ...block, carried };
    const [name, args] = [toLegalName(block.name), toLegalArguments(block.arguments)];
    return { kind: block.kind, id: toLegalId(block.id), name: toSentName(name, quirks), arguments: args, carried };
  });
  return { role: "assistant", parts: restoreThought(parts, thought), carried: reply };
}

/** Every request repeats the earlier messages, so each is converted once. A server's `source` changes only with its workarounds. */
const converters = new WeakMap<Workarounds, (messages: readonly ViewMessage[]) => readonly PromptMessage[]>();

const toSentSchema = memoize(toPortableSchema);

/** With one tool on offer "required" means that tool, and servers that ignore a named choice honour it. */
function chooseForcing(force: string | undefined, quirks: Quirks): ModelPrompt["choice"] {
  if (force === undefined) return undefined;
  if (!quirks.has("no-required-choice")) return "required";
  return quirks.has("no-named-choice") ? undefined : { name: toSentName(force, quirks) };
}

function foldSystemIntoGoal(prompt: ModelPrompt): ModelPrompt {
  const [first, ...rest] = prompt.messages;
  if (first?.role !== "user" || prompt.system === "") return prompt;
  return { ...prompt, system: "", messages: [{ role: "user", text: `${prompt.system}\n\n${first.text}` }, ...rest] };
}

/** Makes `request` fit to send to the model that `source` names. */
export function buildPrompt(request: ModelRequest, source: string, workarounds: Workarounds): ModelPrompt {
  const { system, messages, tools, force } = request;
  const { quirks } = workarounds;
  const convert =
    converters.get(workarounds) ?? mapChanges((message: ViewMessage) => toPromptMessage(message, source, workarounds));
  converters.set(workarounds, convert);
  const prompt = {
    system,
    messages: convert(messages),
    tools: tools.map((tool) => ({
      ...tool,
      name: toSentName(tool.name, quirks),
      parameters: toSentSchema(tool.parameters),
    })),
    choice: chooseForcing(force, quirks),
    // A task whose one tool gives its answer seldom has a second turn.
    isLast: force !== undefined || (tools.length === 1 && messages.length === 1),
    stream: !quirks.has("no-stream"),
  };
  return quirks.has("no-system-role") ? foldSystemIntoGoal(prompt) : prompt;
}

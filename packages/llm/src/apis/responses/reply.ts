import { isRecord } from "@ancalagon/contracts";
import * as v from "valibot";
import { diagnose, RequestError } from "../../errors.ts";
import type { ReplyPart, ReplyReader } from "../api.ts";
import { Arguments, Fields, Id, OptionalText, parseFields, TextOrParts } from "../fields.ts";

const Refusals = v.object({ content: v.array(v.object({ refusal: OptionalText })) });

function findRefusal(items: readonly Fields[]): string {
  const parts = items.flatMap((item) => (v.is(Refusals, item) ? item.content : []));
  return parts.map(({ refusal }) => refusal ?? "").join("");
}

const Item = v.object({
  id: Id,
  phase: OptionalText,
  content: v.optional(TextOrParts, ""),
  call_id: Id,
  name: OptionalText,
  arguments: Arguments,
});

const ResponseResult = v.object({
  status: OptionalText,
  output: v.nullish(v.array(Fields), []),
  usage: v.nullish(v.unknown()),
  error: v.nullish(v.unknown()),
  incomplete_details: v.nullish(v.object({ reason: OptionalText }), {}),
});
type ResponseResult = v.InferOutput<typeof ResponseResult>;

const ResponseEvent = v.object({
  type: OptionalText,
  output_index: v.nullish(v.number()),
  item_id: Id,
  item: v.nullish(Fields),
  delta: v.fallback(v.optional(v.string(), ""), ""),
  arguments: v.nullish(v.string()),
  response: v.nullish(Fields, {}),
});
type ResponseEvent = v.InferOutput<typeof ResponseEvent>;

const WRITTEN = ["content", "summary", "text", "refusal", "name", "arguments"];

interface OutputSlot {
  readonly index: ResponseEvent["output_index"];
  item: Fields;
}

/** Finds the item that an event is about: by its id, else by its place, else the latest. */
function findSlot(
  slots: readonly OutputSlot[],
  { item_id, item, output_index }: ResponseEvent,
): OutputSlot | undefined {
  const id = item?.id ?? item_id;
  const inPlace = slots.filter(({ index }) => index === (output_index ?? index));
  return inPlace.findLast((slot) => slot.item.id === id) ?? inPlace.at(-1);
}

function putItem(slots: OutputSlot[], event: ResponseEvent, item: Fields): void {
  const slot = event.type.endsWith(".done") ? findSlot(slots, event) : undefined;
  const isSame = slot && slot.item.type === item.type && (slot.item.call_id ?? item.call_id) === item.call_id;
  if (isSame) slot.item = { ...slot.item, ...item };
  else slots.push({ index: event.output_index, item });
}

function append(item: Fields, key: string, piece: string): void {
  const before = item[key];
  item[key] = (typeof before === "string" ? before : "") + piece;
}

/** Deltas matter only for a server that never sends an item whole. */
function addEvent(slots: OutputSlot[], event: ResponseEvent): void {
  if (event.item) return putItem(slots, event, event.item);
  const item = findSlot(slots, event)?.item ?? {};
  if (event.type === "response.function_call_arguments.delta") append(item, "arguments", event.delta);
  if (event.type === "response.function_call_arguments.done") item.arguments = event.arguments ?? item.arguments;
  if (event.type !== "response.output_text.delta") return;
  if (item.type === "message") append(item, "content", event.delta);
  else slots.push({ index: event.output_index, item: { type: "message", content: event.delta } });
}

function toPart(given: Fields, reasoning: readonly Fields[]): ReplyPart {
  const { id, phase, content, call_id, name, arguments: args } = parseFields(Item, given);
  const carried = { ...(reasoning.length > 0 && { reasoning, id: id || undefined }), ...(phase !== "" && { phase }) };
  if (given.type === "message") return { kind: "text", text: content, carried };
  return { kind: "tool_call", id: call_id, name, arguments: args, carried };
}

/** Each message or call carries the reasoning that led to it. Reasoning that led to nothing cannot be sent back. */
function toParts(items: readonly Fields[]): ReplyPart[] {
  const parts: ReplyPart[] = [];
  let reasoning: Fields[] = [];
  for (const item of items) {
    if (item.type === "reasoning") reasoning.push(item);
    if (item.type !== "message" && item.type !== "function_call") continue;
    const part = toPart(item, reasoning);
    if (part.kind === "text" && part.text.trim() === "") continue;
    parts.push(part);
    reasoning = [];
  }
  return parts;
}

/** Counts the characters of prose, arguments and reasoning in an item, at any depth that the API has. */
function countCharacters(value: unknown, depth = 4): number {
  if (typeof value === "string") return value.length;
  const inside: unknown[] = isRecord(value) ? WRITTEN.map((key) => value[key]) : Array.isArray(value) ? value : [];
  return depth === 0 ? 0 : inside.reduce<number>((sum, each) => sum + countCharacters(each, depth - 1), 0);
}

export function createResponsesReader(onText: (text: string) => void): ReplyReader {
  const slots: OutputSlot[] = [];
  let result: ResponseResult | undefined;
  let streamed = 0;
  const items = () => (result?.output.length ? result.output : slots.map(({ item }) => item));
  return {
    read(given) {
      if ("output" in given) {
        result = parseFields(ResponseResult, given);
        return true;
      }
      const event = parseFields(ResponseEvent, given);
      streamed += event.delta.length;
      if (event.type === "response.output_text.delta") onText(event.delta);
      if (/^response\.(completed|done|incomplete|failed)$/.test(event.type)) {
        result = parseFields(ResponseResult, { status: event.type.slice("response.".length), ...event.response });
      } else addEvent(slots, event);
      return event.type.startsWith("response.") && event.type !== "response.in_progress";
    },
    hasStopped: () => result !== undefined,
    isDone: () => result !== undefined,
    measure: () => ({ characters: Math.max(streamed, countCharacters(items())), usage: result?.usage }),
    finish() {
      if (!result) throw new RequestError("broken", "the stream ended before the reply did");
      const { status, error, incomplete_details } = result;
      if (error) throw diagnose(error);
      if (/failed|cancelled|queued|in_progress/.test(status))
        throw new RequestError("broken", `the reply's status is ${status}`);
      const explanation = findRefusal(items());
      return {
        parts: toParts(items()),
        carried: {},
        stop: explanation ? "refusal" : incomplete_details.reason,
        explanation,
      };
    },
  };
}

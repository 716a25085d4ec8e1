import { isRecord } from "@ancalagon/contracts";
import * as v from "valibot";
import { diagnose, expected, Trouble } from "../../errors.ts";
import { Arguments, Fields, Id, Words, type Listener, type Part } from "../api.ts";

const Prose = v.union([
  Words,
  v.pipe(
    v.array(v.object({ text: Words, refusal: Words })),
    v.transform((parts) => parts.map(({ text, refusal }) => text + refusal).join("")),
  ),
]);

const Item = v.object({
  id: Id,
  phase: Words,
  content: v.optional(Prose, ""),
  call_id: Id,
  name: Words,
  arguments: Arguments,
});

const Result = v.object({
  status: Words,
  output: v.nullish(v.array(Fields), []),
  usage: v.nullish(v.unknown()),
  error: v.nullish(v.unknown()),
  incomplete_details: v.nullish(v.object({ reason: Words }), {}),
});
type Result = v.InferOutput<typeof Result>;

const Event = v.object({
  type: Words,
  output_index: v.nullish(v.number()),
  item_id: Id,
  item: v.nullish(Fields),
  delta: v.fallback(v.optional(v.string(), ""), ""),
  arguments: v.nullish(v.string()),
  response: v.nullish(Fields, {}),
});
type Event = v.InferOutput<typeof Event>;

const WRITTEN = ["content", "summary", "text", "refusal", "name", "arguments"];

interface Slot {
  readonly index: Event["output_index"];
  item: Fields;
}

/** The item that an event is about: found by its id, else by its place, else the latest. */
function slotFor(slots: readonly Slot[], { item_id, item, output_index }: Event): Slot | undefined {
  const id = item?.id ?? item_id;
  const inPlace = slots.filter(({ index }) => index === (output_index ?? index));
  return inPlace.findLast((slot) => slot.item.id === id) ?? inPlace.at(-1);
}

function place(slots: Slot[], event: Event, item: Fields): void {
  const slot = event.type.endsWith(".done") ? slotFor(slots, event) : undefined;
  const isSame = slot && slot.item.type === item.type && (slot.item.call_id ?? item.call_id) === item.call_id;
  if (isSame) slot.item = { ...slot.item, ...item };
  else slots.push({ index: event.output_index, item });
}

function append(item: Fields, key: string, piece: string): void {
  const before = item[key];
  item[key] = (typeof before === "string" ? before : "") + piece;
}

/** Deltas matter only for a server that never sends an item whole. */
function addEvent(slots: Slot[], event: Event): void {
  if (event.item) return place(slots, event, event.item);
  const item = slotFor(slots, event)?.item ?? {};
  if (event.type === "response.function_call_arguments.delta") append(item, "arguments", event.delta);
  if (event.type === "response.function_call_arguments.done") item.arguments = event.arguments ?? item.arguments;
  if (event.type !== "response.output_text.delta") return;
  if (item.type === "message") append(item, "content", event.delta);
  else slots.push({ index: event.output_index, item: { type: "message", content: event.delta } });
}

function partOf(given: Fields, reasoning: readonly Fields[]): Part {
  const { id, phase, content, call_id, name, arguments: args } = expected(Item, given);
  const carried = { ...(reasoning.length > 0 && { reasoning, id: id || undefined }), ...(phase !== "" && { phase }) };
  if (given.type === "message") return { kind: "text", text: content, carried };
  return { kind: "tool_call", id: call_id, name, arguments: args, carried };
}

/** Each message or call carries the reasoning that led to it. Reasoning that led to nothing cannot be sent back. */
function partsOf(items: readonly Fields[]): Part[] {
  const parts: Part[] = [];
  let reasoning: Fields[] = [];
  for (const item of items) {
    if (item.type === "reasoning") reasoning.push(item);
    if (item.type !== "message" && item.type !== "function_call") continue;
    const part = partOf(item, reasoning);
    if (part.kind === "text" && part.text.trim() === "") continue;
    parts.push(part);
    reasoning = [];
  }
  return parts;
}

/** The characters of prose, arguments and reasoning in an item, at any depth that the API has. */
function countCharacters(value: unknown, depth = 4): number {
  if (typeof value === "string") return value.length;
  const inside: unknown[] = isRecord(value) ? WRITTEN.map((key) => value[key]) : Array.isArray(value) ? value : [];
  return depth === 0 ? 0 : inside.reduce<number>((sum, each) => sum + countCharacters(each, depth - 1), 0);
}

/** Reads a Responses reply. */
export function responsesListener(): Listener {
  const slots: Slot[] = [];
  let result: Result | undefined;
  let streamed = 0;
  const items = () => (result?.output.length ? result.output : slots.map(({ item }) => item));
  return {
    hear(given) {
      if ("output" in given) {
        result = expected(Result, given);
        return true;
      }
      const event = expected(Event, given);
      streamed += event.delta.length;
      if (/^response\.(completed|done|incomplete|failed)$/.test(event.type)) {
        result = expected(Result, { status: event.type.slice("response.".length), ...event.response });
      } else addEvent(slots, event);
      return event.type.startsWith("response.") && event.type !== "response.in_progress";
    },
    hasStopped: () => result !== undefined,
    isOver: () => result !== undefined,
    measure: () => ({ characters: Math.max(streamed, countCharacters(items())), usage: result?.usage }),
    finish() {
      if (!result) throw new Trouble("broken", "the stream ended before the reply did");
      const { status, error, incomplete_details } = result;
      if (error) throw diagnose(error);
      if (/failed|cancelled|queued|in_progress/.test(status))
        throw new Trouble("broken", `the reply's status is ${status}`);
      return { parts: partsOf(items()), carried: {}, stop: incomplete_details.reason };
    },
  };
}

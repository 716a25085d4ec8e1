import type { Anthropic } from "@anthropic-ai/sdk";
import * as v from "valibot";
import { RequestError } from "../../errors.ts";
import type { ReplyPart, ReplyReader } from "../api.ts";
import { Arguments, Fields, Id, OptionalText, parseFields } from "../fields.ts";
import { Thinking } from "./blocks.ts";

/** The compiler checks with this that a schema names only fields which one of the SDK's shapes has. */
type FieldsOf<Shape> = Partial<Record<Shape extends unknown ? keyof Shape : never, v.GenericSchema>>;

const Block = v.object({
  type: OptionalText,
  text: OptionalText,
  thinking: OptionalText,
  signature: OptionalText,
  data: OptionalText,
  id: Id,
  name: OptionalText,
  input: Arguments,
} satisfies FieldsOf<Anthropic.ContentBlock>);

/** `streamed` gathers a call's arguments, which take the place of the empty `input` that its block starts with. */
type Block = v.InferOutput<typeof Block> & { streamed?: string };

const StopDetails = v.object({
  category: OptionalText,
  explanation: OptionalText,
} satisfies FieldsOf<Anthropic.RefusalStopDetails>);

const STOP = { stop_reason: OptionalText, stop_details: v.fallback(v.nullish(StopDetails), undefined) };

const Message = v.object({
  ...STOP,
  content: v.nullish(v.array(Block), []),
  usage: v.nullish(Fields),
} satisfies FieldsOf<Anthropic.Message>);

const Delta = v.object({
  ...STOP,
  text: OptionalText,
  thinking: OptionalText,
  signature: OptionalText,
  partial_json: OptionalText,
} satisfies FieldsOf<Anthropic.RawContentBlockDelta | Anthropic.RawMessageDeltaEvent.Delta>);
type Delta = v.InferOutput<typeof Delta>;

const StreamEvent = v.object({
  type: OptionalText,
  index: v.nullish(v.number()),
  message: v.nullish(Message, {}),
  content_block: v.nullish(Block, {}),
  delta: v.nullish(Delta, {}),
  usage: v.nullish(Fields),
} satisfies FieldsOf<Anthropic.RawMessageStreamEvent>);
type StreamEvent = v.InferOutput<typeof StreamEvent>;

function extend(block: Block, { text, thinking, signature, partial_json }: Delta): void {
  block.text += text;
  block.thinking += thinking;
  block.signature += signature;
  if (partial_json !== "") block.streamed = (block.streamed ?? "") + partial_json;
}

/** Each text or call carries the reasoning that led to it. Reasoning that led to nothing cannot be sent back. */
function toParts(blocks: readonly Block[]): ReplyPart[] {
  const parts: ReplyPart[] = [];
  const thinking: Thinking[] = [];
  const takeThinking = () => (thinking.length > 0 ? { thinking: thinking.splice(0) } : {});
  for (const block of blocks) {
    const { type, text, id, name, input, streamed } = block;
    // An empty input may be one that was cut off before it began, and no text stands for that in every API.
    const args = streamed ?? (input === "{}" ? "" : input);
    if (type === "thinking" || type === "redacted_thinking") thinking.push(parseFields(Thinking, block));
    if (type === "text" && text.trim() !== "") parts.push({ kind: "text", text, carried: takeThinking() });
    if (type === "tool_use") parts.push({ kind: "tool_call", id, name, arguments: args, carried: takeThinking() });
  }
  return parts;
}

function measureBlock({ text, thinking, name, input, streamed }: Block): number {
  return text.length + thinking.length + name.length + (streamed ?? input).length;
}

export function createMessagesReader(onText: (text: string) => void): ReplyReader {
  const blocks: Block[] = [];
  const byIndex = new Map<StreamEvent["index"], Block>();
  let ending: Pick<Delta, keyof typeof STOP> = { stop_reason: "" };
  let usage: Fields | undefined;
  let hasEnded = false;

  /** Counts are totals so far, and an event gives null for one that it has no news of. */
  function addUsage(counts: Fields | null | undefined): void {
    if (counts) usage = { ...usage, ...Object.fromEntries(Object.entries(counts).filter(([, count]) => count)) };
  }

  function readMessage(message: StreamEvent["message"]): void {
    blocks.push(...message.content);
    ending = message;
    addUsage(message.usage);
  }

  const handlers: Record<Anthropic.RawMessageStreamEvent["type"], (event: StreamEvent) => void> = {
    message_start: ({ message }) => readMessage(message),
    content_block_start({ index, content_block }) {
      blocks.push(content_block);
      byIndex.set(index, content_block);
      onText(content_block.text);
    },
    content_block_delta({ index, delta }) {
      const block = byIndex.get(index) ?? blocks.at(-1);
      if (!block) throw new RequestError("broken", "the stream continues a block that it never began");
      extend(block, delta);
      onText(delta.text);
    },
    content_block_stop() {},
    message_delta(event) {
      if (event.delta.stop_reason !== "") ending = event.delta;
      addUsage(event.usage);
    },
    message_stop: () => (hasEnded = true),
  };
  const handlerByType = new Map(Object.entries(handlers));

  return {
    read(given) {
      if ("content" in given) {
        readMessage(parseFields(Message, given));
        hasEnded = true;
        return true;
      }
      const handle = handlerByType.get(String(given.type));
      handle?.(parseFields(StreamEvent, given));
      return handle !== undefined;
    },
    hasStopped: () => ending.stop_reason !== "",
    isDone: () => hasEnded,
    measure: () => ({
      characters: blocks.reduce((sum, block) => sum + measureBlock(block), 0),
      // The count of output that opens a stream is no total, so until the stream stops the output is estimated.
      usage: usage && (hasEnded || ending.stop_reason !== "" ? usage : { ...usage, output_tokens: 0 }),
    }),
    finish() {
      const { stop_reason: stop, stop_details: details } = ending;
      if (!hasEnded && stop === "") throw new RequestError("broken", "the stream ended before the reply did");
      const explanation = [details?.category, details?.explanation].filter(Boolean).join(": ");
      return { parts: toParts(blocks), carried: {}, stop, explanation };
    },
  };
}

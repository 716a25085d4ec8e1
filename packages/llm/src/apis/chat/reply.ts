import * as v from "valibot";
import { diagnose, RequestError } from "../../errors.ts";
import type { ReplyContent, ReplyPart, ReplyReader } from "../api.ts";
import { Fields, OptionalText, parseFields, TextOrParts } from "../fields.ts";
import { addFragment, CallFragment, Invocation } from "./calls.ts";

const ContentPart = v.object({
  type: OptionalText,
  text: OptionalText,
  thinking: v.optional(TextOrParts, ""),
});

/** Prose, which may come as a list of parts. Mistral puts its reasoning among them, and wants it back. */
const Content = v.pipe(
  v.union([OptionalText, v.array(ContentPart)]),
  v.transform((content) => {
    if (typeof content === "string") return { text: content, thinking: "" };
    return {
      text: content.map(({ type, text }) => (/think|reason/.test(type) ? "" : text)).join(""),
      thinking: content.map(({ thinking }) => thinking).join(""),
    };
  }),
);

const Thought = v.fallback(v.optional(v.string()), undefined);

const ChatReplyMessage = v.object({
  content: v.optional(Content, ""),
  refusal: OptionalText,
  tool_calls: v.nullish(v.array(CallFragment), []),
  function_call: v.nullish(Invocation),
  reasoning_content: v.optional(Thought),
  reasoning: v.optional(Thought),
  reasoning_details: v.nullish(v.array(Fields), []),
  extra_content: v.nullish(Fields),
});
type ChatReplyMessage = v.InferOutput<typeof ChatReplyMessage>;

const Choice = v.object({
  message: v.nullish(ChatReplyMessage),
  delta: v.nullish(ChatReplyMessage),
  finish_reason: OptionalText,
  usage: v.nullish(v.unknown()),
  error: v.nullish(v.unknown()),
});

const Chunk = v.object({
  choices: v.nullish(v.array(Choice), []),
  usage: v.nullish(v.unknown()),
  x_groq: v.nullish(Fields, {}),
});

interface PartialReply {
  text: string;
  thinking: string;
  refusal: string;
  readonly calls: CallFragment[];
  readonly details: Fields[];
  readonly thoughts: { reasoning_content?: string; reasoning?: string; extra_content?: Fields };
}

const startReply = (): PartialReply => ({ text: "", thinking: "", refusal: "", calls: [], details: [], thoughts: {} });

/** A streamed thought comes a few words at a time, with its signature last. */
function addDetail(details: Fields[], next: Fields): void {
  const last = details.at(-1);
  const key = next.type === "reasoning.summary" ? "summary" : "text";
  const isProse = next.type === "reasoning.summary" || next.type === "reasoning.text";
  if (!last || !isProse || last.type !== next.type || last.index !== next.index || last.signature) {
    details.push(next);
    return;
  }
  const text = [last[key], next[key]].filter((piece) => typeof piece === "string").join("");
  Object.assign(last, Object.fromEntries(Object.entries(next).filter(([, value]) => value)), { [key]: text });
}

function listFragments({ tool_calls, function_call }: ChatReplyMessage): CallFragment[] {
  if (tool_calls.length > 0 || !function_call?.name.concat(function_call.arguments)) return tool_calls;
  return [{ index: 0, id: "", ...function_call, carried: {} }];
}

function addProse(reply: PartialReply, message: ChatReplyMessage): void {
  reply.text += message.content.text;
  reply.refusal += message.refusal;
  reply.thinking += message.content.thinking;
  for (const key of ["reasoning_content", "reasoning"] as const) {
    if (message[key] !== undefined) reply.thoughts[key] = (reply.thoughts[key] ?? "") + message[key];
  }
  if (message.extra_content) reply.thoughts.extra_content = message.extra_content;
}

function addDelta(reply: PartialReply, delta: ChatReplyMessage): void {
  addProse(reply, delta);
  for (const detail of delta.reasoning_details) addDetail(reply.details, detail);
  for (const fragment of listFragments(delta)) addFragment(reply.calls, fragment);
}

function readWholeMessage(message: ChatReplyMessage): PartialReply {
  const reply = { ...startReply(), calls: listFragments(message), details: message.reasoning_details };
  addProse(reply, message);
  return reply;
}

function hasContent(message: ChatReplyMessage | null | undefined): message is ChatReplyMessage {
  if (!message) return false;
  const { content, refusal, reasoning, reasoning_content, reasoning_details, extra_content } = message;
  const pieces = [
    content.text,
    content.thinking,
    refusal,
    reasoning,
    reasoning_content,
    extra_content,
    ...reasoning_details,
  ];
  return pieces.some(Boolean) || listFragments(message).length > 0;
}

function writeThinkingParts(thinking: string, text: string): Fields[] {
  const thought = { type: "thinking", thinking: [{ type: "text", text: thinking }] };
  return text === "" ? [thought] : [thought, { type: "text", text }];
}

function toContent({ text, thinking, calls, details, thoughts }: PartialReply): ReplyContent {
  const parts: ReplyPart[] = calls
    .filter((call) => call.id + call.name + call.arguments !== "")
    .map(({ id, name, arguments: args, carried }) => ({ kind: "tool_call", id, name, arguments: args, carried }));
  return {
    parts: [{ kind: "text", text, carried: {} }, ...parts],
    carried: {
      ...thoughts,
      ...(details.length > 0 && { reasoning_details: details }),
      ...(thinking !== "" && { content: writeThinkingParts(thinking, text) }),
    },
  };
}

function countCharacters({ text, thinking, calls, details, thoughts }: PartialReply): number {
  const total = (pieces: readonly unknown[]) => pieces.filter((piece) => typeof piece === "string").join("").length;
  // A server may give the same reasoning in more than one of these.
  const reasoning = [
    [thinking],
    [thoughts.reasoning_content],
    [thoughts.reasoning],
    details.map((d) => d.text ?? d.summary),
  ];
  return text.length + total(calls.map((call) => call.name + call.arguments)) + Math.max(...reasoning.map(total));
}

export function createChatReader(onText: (text: string) => void): ReplyReader {
  let reply = startReply();
  let usage: unknown;
  let stop = "";
  let hasChoice = false;
  const readChoice = ({ message, delta, finish_reason, error }: v.InferOutput<typeof Choice>): boolean => {
    if (error) throw diagnose(error);
    hasChoice = true;
    stop = finish_reason || stop;
    if (hasContent(message)) reply = readWholeMessage(message);
    else if (delta) {
      addDelta(reply, delta);
      onText(delta.content.text);
    }
    return Boolean(message) || hasContent(delta) || finish_reason !== "";
  };
  return {
    read(event) {
      const chunk = parseFields(Chunk, event);
      const [choice] = chunk.choices;
      usage = chunk.usage ?? chunk.x_groq.usage ?? choice?.usage ?? usage;
      return choice !== undefined && readChoice(choice);
    },
    hasStopped: () => stop !== "",
    isDone: () => false,
    measure: () => ({ characters: countCharacters(reply), usage }),
    finish(isWhole) {
      if (!isWhole && stop === "") throw new RequestError("broken", "the stream ended before the reply did");
      if (!hasChoice) throw new RequestError("broken", "the reply has no choices");
      return {
        ...toContent(reply),
        ...(reply.refusal === "" ? { stop } : { stop: "refusal", explanation: reply.refusal }),
      };
    },
  };
}

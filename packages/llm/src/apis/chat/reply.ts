import * as v from "valibot";
import { addFragment, Fragment, Invocation } from "./calls.ts";
import { diagnose, expected, Trouble } from "../../errors.ts";
import { Fields, Words, type Heard, type Listener, type Part } from "../api.ts";

/** Prose, which may come as a list of parts, some of them thoughts. */
const Content = v.union([
  Words,
  v.pipe(
    v.array(v.object({ type: Words, text: Words })),
    v.transform((parts) => parts.map(({ type, text }) => (/think|reason/.test(type) ? "" : text)).join("")),
  ),
]);

const Thought = v.fallback(v.optional(v.string()), undefined);

const Message = v.object({
  content: v.optional(Content, ""),
  refusal: Words,
  tool_calls: v.nullish(v.array(Fragment), []),
  function_call: v.nullish(Invocation),
  reasoning_content: v.optional(Thought),
  reasoning: v.optional(Thought),
  reasoning_details: v.nullish(v.array(Fields), []),
  extra_content: v.nullish(Fields),
});
type Message = v.InferOutput<typeof Message>;

const Choice = v.object({
  message: v.nullish(Message),
  delta: v.nullish(Message),
  finish_reason: Words,
  usage: v.nullish(v.unknown()),
  error: v.nullish(v.unknown()),
});

const Chunk = v.object({
  choices: v.nullish(v.array(Choice), []),
  usage: v.nullish(v.unknown()),
  x_groq: v.nullish(Fields, {}),
});

interface Draft {
  text: string;
  readonly calls: Fragment[];
  readonly details: Fields[];
  readonly thoughts: { reasoning_content?: string; reasoning?: string; extra_content?: Fields };
}

const emptyDraft = (): Draft => ({ text: "", calls: [], details: [], thoughts: {} });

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

function fragmentsIn({ tool_calls, function_call }: Message): Fragment[] {
  if (tool_calls.length > 0 || !function_call?.name.concat(function_call.arguments)) return tool_calls;
  return [{ index: 0, id: "", ...function_call, carried: {} }];
}

function addProse(draft: Draft, message: Message): void {
  draft.text += message.content + message.refusal;
  for (const key of ["reasoning_content", "reasoning"] as const) {
    if (message[key] !== undefined) draft.thoughts[key] = (draft.thoughts[key] ?? "") + message[key];
  }
  if (message.extra_content) draft.thoughts.extra_content = message.extra_content;
}

function addDelta(draft: Draft, delta: Message): void {
  addProse(draft, delta);
  for (const detail of delta.reasoning_details) addDetail(draft.details, detail);
  for (const fragment of fragmentsIn(delta)) addFragment(draft.calls, fragment);
}

function draftOf(message: Message): Draft {
  const draft = { ...emptyDraft(), calls: fragmentsIn(message), details: message.reasoning_details };
  addProse(draft, message);
  return draft;
}

function saysAnything(message: Message | null | undefined): message is Message {
  if (!message) return false;
  const { content, refusal, reasoning, reasoning_content, reasoning_details, extra_content } = message;
  const pieces = [content, refusal, reasoning, reasoning_content, extra_content, ...reasoning_details];
  return pieces.some(Boolean) || fragmentsIn(message).length > 0;
}

/** A server with no reasoning parser leaves the model's thoughts at the start of its prose. */
const INLINE_THOUGHT = /^\s*<(think|thought)>[^]*?(<\/\1>\s*|$)/;

function saidIn({ text, calls, details, thoughts }: Draft): Pick<Heard, "parts" | "carried"> {
  const prose = text.replace(INLINE_THOUGHT, "");
  const parts: Part[] = calls
    .filter((call) => call.id + call.name + call.arguments !== "")
    .map(({ id, name, arguments: args, carried }) => ({ kind: "tool_call", id, name, arguments: args, carried }));
  return {
    parts: [{ kind: "text", text: prose, carried: {} }, ...parts],
    carried: {
      ...thoughts,
      ...(details.length > 0 && { reasoning_details: details }),
      ...(prose !== text && { content: text }),
    },
  };
}

function countCharacters({ text, calls, details, thoughts }: Draft): number {
  const total = (pieces: readonly unknown[]) => pieces.filter((piece) => typeof piece === "string").join("").length;
  // A server may give the same reasoning in more than one of these.
  const reasoning = [[thoughts.reasoning_content], [thoughts.reasoning], details.map((d) => d.text ?? d.summary)];
  return text.length + total(calls.map((call) => call.name + call.arguments)) + Math.max(...reasoning.map(total));
}

/** Reads a Chat Completions reply. */
export function chatListener(): Listener {
  let draft = emptyDraft();
  let usage: unknown;
  let stop = "";
  let hasChoice = false;
  const hearChoice = ({ message, delta, finish_reason, error }: v.InferOutput<typeof Choice>): boolean => {
    if (error) throw diagnose(error);
    hasChoice = true;
    stop = finish_reason || stop;
    if (saysAnything(message)) draft = draftOf(message);
    else if (delta) addDelta(draft, delta);
    return Boolean(message) || saysAnything(delta) || finish_reason !== "";
  };
  return {
    hear(event) {
      const chunk = expected(Chunk, event);
      const [choice] = chunk.choices;
      usage = chunk.usage ?? chunk.x_groq.usage ?? choice?.usage ?? usage;
      return choice !== undefined && hearChoice(choice);
    },
    hasStopped: () => stop !== "",
    isOver: () => false,
    measure: () => ({ characters: countCharacters(draft), usage }),
    finish(isWhole) {
      if (!isWhole && stop === "") throw new Trouble("broken", "the stream ended before the reply did");
      if (!hasChoice) throw new Trouble("broken", "the reply has no choices");
      return { ...saidIn(draft), stop };
    },
  };
}

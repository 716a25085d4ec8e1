import { listCalls, type ModelReply, type ModelRequest, type TextBlock, type ToolCall } from "@ancalagon/contracts";
import type { RawReply, ReplyPart } from "./apis/api.ts";
import { diagnose, RequestError } from "./errors.ts";
import { findInlineThought } from "./inline-thought.ts";
import { makePlainId, startWithLetter, type CarriedFields } from "./prompt.ts";

const OUT_OF_TOKENS = /length|max_(output_)?tokens/i;
const FILTERED = /filter|safety|refusal|prohibited|blocklist|recitation|spii|guardrail|sensitive|moderation/i;

/** Returns the error that a server gave as its reason for stopping, if the reason is one. */
export function findStopError({ stop, explanation }: RawReply): RequestError | undefined {
  const message = `it stopped for ${stop}${explanation ? `, ${explanation}` : ""}`;
  if (/context|model_length/i.test(stop)) return new RequestError("overflow", message);
  if (/error|malformed|abort|insufficient|failed/i.test(stop))
    return new RequestError(diagnose(stop).kind, message, { serverText: stop });
  return FILTERED.test(stop) ? new RequestError("filtered_reply", message) : undefined;
}

/** Returns a warning if the reply ended before the model meant it to. */
export function checkForCutReply({ stop }: RawReply): string | undefined {
  return OUT_OF_TOKENS.test(stop)
    ? "The reply was cut off at the limit on output tokens (max_output_tokens)."
    : undefined;
}

/** Returns whether a reply ran out of tokens before it had made a whole call. */
export function isCutBeforeCall({ stop, parts }: RawReply): boolean {
  return OUT_OF_TOKENS.test(stop) && !parts.slice(0, -1).some(({ kind }) => kind === "tool_call");
}

/** Returns the name of the tool that a call means, which a server may have been told of under another. */
function findToolName(name: string, { tools }: ModelRequest): string {
  const meant = tools.find((tool) => tool.name === name) ?? tools.find((tool) => startWithLetter(tool.name) === name);
  return meant?.name ?? name;
}

/** Replaces a call's id only if it is missing or taken, because some servers keep state in their ids. */
function assignUniqueIds(parts: readonly ReplyPart[], request: ModelRequest): (TextBlock | ToolCall)[] {
  const { task, turn, messages } = request;
  const isInView = (id: string) =>
    messages.some((message) => message.role === "assistant" && listCalls(message).some((call) => call.id === id));
  const taken = new Set([""]);
  const isTaken = (id: string) => taken.has(id) || (request.isIdTaken ?? isInView)(id);
  return parts.map((part) => {
    if (part.kind === "text") return { kind: "text", text: part.text };
    let id = part.id.trim();
    for (let attempt = 0; isTaken(id); attempt++) id = makePlainId(`${task} ${turn} ${attempt}`);
    taken.add(id);
    return {
      kind: "tool_call",
      id,
      name: findToolName(part.name, request),
      arguments: part.arguments.trim() === "" ? "{}" : part.arguments,
    };
  });
}

/** Returns what is saved of a reply. Only the model that `source` names will be sent its reasoning again. */
export function toSavedContent(
  reply: RawReply,
  request: ModelRequest,
  source: string,
): Pick<ModelReply, "blocks" | "opaque"> {
  // A call that was cut off before its arguments began would otherwise run with none.
  const cut = OUT_OF_TOKENS.test(reply.stop) ? reply.parts.at(-1) : undefined;
  const [first] = reply.parts;
  const isParsed = [reply, ...reply.parts].some(({ carried }) => Object.values(carried).some(Boolean));
  const thought = first?.kind === "text" ? findInlineThought(first.text, isParsed) : "";
  const parts = reply.parts
    .map((part) => (part === first && part.kind === "text" ? { ...part, text: part.text.slice(thought.length) } : part))
    .filter((part) => (part.kind === "text" ? part.text.trim() !== "" : part !== cut || part.arguments.trim() !== ""));
  const data: CarriedFields = {
    reply: reply.carried,
    blocks: parts.map(({ carried }) => carried),
    ...(thought !== "" && { thought }),
  };
  const hasData = thought !== "" || [data.reply, ...data.blocks].some((fields) => Object.keys(fields).length > 0);
  return { blocks: assignUniqueIds(parts, request), ...(hasData && { opaque: { source, data } }) };
}

import { listCalls, type ModelReply, type ModelRequest, type TextBlock, type ToolCall } from "@ancalagon/contracts";
import type { RawReply, ReplyPart } from "./apis/api.ts";
import { diagnose, RequestError } from "./errors.ts";
import { makePlainId, type CarriedFields } from "./prompt.ts";

const OUT_OF_TOKENS = /length|max_(output_)?tokens/i;

/** Returns the error that a server gave as its reason for stopping, if the reason is one. */
export function findStopError({ stop }: RawReply): RequestError | undefined {
  const message = `it stopped for ${stop}`;
  if (/context|model_length/i.test(stop)) return new RequestError("overflow", message);
  if (!/error|malformed|abort|insufficient/i.test(stop)) return undefined;
  return new RequestError(diagnose(stop).kind, message, { serverText: stop });
}

/** Returns a warning if the reply ended before the model meant it to. */
export function checkForCutReply({ stop }: RawReply): string | undefined {
  if (OUT_OF_TOKENS.test(stop)) return "The reply was cut off at the limit on output tokens.";
  return /filter|safety/i.test(stop) ? "The server's content filter stopped the reply." : undefined;
}

/** Replaces a call's id only if it is missing or taken, because some servers keep state in their ids. */
function assignUniqueIds(parts: readonly ReplyPart[], request: ModelRequest): (TextBlock | ToolCall)[] {
  const { task, turn, messages, isIdCovered } = request;
  const taken = new Set([""]);
  const isTaken = (id: string) =>
    taken.has(id) ||
    messages.some((message) => message.role === "assistant" && listCalls(message).some((call) => call.id === id)) ||
    isIdCovered?.(id);
  return parts.map((part) => {
    if (part.kind === "text") return { kind: "text", text: part.text };
    let id = part.id.trim();
    for (let attempt = 0; isTaken(id); attempt++) id = makePlainId(`${task} ${turn} ${attempt}`);
    taken.add(id);
    return { kind: "tool_call", id, name: part.name, arguments: part.arguments.trim() === "" ? "{}" : part.arguments };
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
  const parts = reply.parts.filter((part) =>
    part.kind === "text" ? part.text.trim() !== "" : part !== cut || part.arguments.trim() !== "",
  );
  const data: CarriedFields = { reply: reply.carried, blocks: parts.map(({ carried }) => carried) };
  const hasData = [data.reply, ...data.blocks].some((fields) => Object.keys(fields).length > 0);
  return { blocks: assignUniqueIds(parts, request), ...(hasData && { opaque: { source, data } }) };
}

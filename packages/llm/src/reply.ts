import { callsIn, type ModelReply, type ModelRequest, type TextBlock, type ToolCall } from "@ancalagon/contracts";
import { plainId, type Carried } from "./prompt.ts";
import { diagnose, Trouble } from "./errors.ts";
import type { Heard, Part } from "./apis/api.ts";

const OUT_OF_TOKENS = /length|max_(output_)?tokens/i;

/** The trouble that a server reported as its reason for stopping. */
export function troubleIn({ stop }: Heard): Trouble | undefined {
  if (/context|model_length/i.test(stop)) return new Trouble("overflow", `it stopped for ${stop}`);
  return /error|malformed|abort|insufficient/i.test(stop) ? diagnose(`it stopped for ${stop}`) : undefined;
}

/** A warning for a reply that ended before the model meant it to. */
export function cutReplyWarning({ stop }: Heard): string | undefined {
  if (OUT_OF_TOKENS.test(stop)) return "The reply was cut off at the limit on output tokens.";
  return /filter|safety/i.test(stop) ? "The server's content filter stopped the reply." : undefined;
}

/** Keeps a server's ids, in which some hide state, unless they are missing or taken. */
function withUniqueIds(parts: readonly Part[], request: ModelRequest): (TextBlock | ToolCall)[] {
  const { task, turn, messages, isIdCovered } = request;
  const taken = new Set([""]);
  const isTaken = (id: string) =>
    taken.has(id) ||
    messages.some((message) => message.role === "assistant" && callsIn(message).some((call) => call.id === id)) ||
    isIdCovered?.(id);
  return parts.map((part) => {
    if (part.kind === "text") return { kind: "text", text: part.text };
    let id = part.id.trim();
    for (let attempt = 0; isTaken(id); attempt++) id = plainId(`${task} ${turn} ${attempt}`);
    taken.add(id);
    return { kind: "tool_call", id, name: part.name, arguments: part.arguments.trim() === "" ? "{}" : part.arguments };
  });
}

/** What is saved of a reply. `source` names the model that alone will be sent its reasoning. */
export function contentOf(heard: Heard, request: ModelRequest, source: string): Pick<ModelReply, "blocks" | "opaque"> {
  // A call that was cut off before its arguments began would otherwise run with none.
  const cut = OUT_OF_TOKENS.test(heard.stop) ? heard.parts.at(-1) : undefined;
  const parts = heard.parts.filter((part) =>
    part.kind === "text" ? part.text.trim() !== "" : part !== cut || part.arguments.trim() !== "",
  );
  const data: Carried = { reply: heard.carried, blocks: parts.map(({ carried }) => carried) };
  const hasData = [data.reply, ...data.blocks].some((fields) => Object.keys(fields).length > 0);
  return { blocks: withUniqueIds(parts, request), ...(hasData && { opaque: { source, data } }) };
}

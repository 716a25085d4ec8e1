import type { IncomingHttpHeaders } from "node:http";
import { BRIDGE_TEXT } from "@ancalagon/contracts";
import * as v from "valibot";

/** A request to the scripted server: as it came, and in a form that is the same for every API. */
export interface ServerRequest {
  readonly api: "chat" | "responses" | "messages";
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: Readonly<Record<string, unknown>>;
  readonly system: string;
  /** An assistant's `text` is its prose, without its calls. */
  readonly messages: readonly { readonly role: "user" | "assistant" | "tool"; readonly text: string }[];
  readonly tools: readonly string[];
  readonly force: string | undefined;
  /** Which reply of the conversation is asked for, from 1. */
  readonly turn: number;
}

const Text = v.nullish(
  v.union([
    v.string(),
    v.pipe(
      v.array(v.object({ text: v.optional(v.string(), "") })),
      v.transform((parts) => parts.map(({ text }) => text).join("")),
    ),
  ]),
  "",
);

const Name = v.pipe(
  v.union([v.object({ function: v.object({ name: v.string() }) }), v.object({ name: v.string() })]),
  v.transform((tool) => ("function" in tool ? tool.function : tool).name),
);

const RequestItem = v.object({
  type: v.optional(v.string()),
  role: v.optional(v.picklist(["system", "user", "assistant", "tool"])),
  content: Text,
  output: Text,
  tool_calls: v.optional(v.array(v.unknown()), []),
});
type RequestItem = v.InferOutput<typeof RequestItem>;

const Block = v.object({ type: v.string(), text: Text, content: Text });

/** The Messages API has calls and results as blocks of a message. They are read as the items of the Responses API. */
const BlockMessages = v.pipe(
  v.array(v.object({ role: v.string(), content: v.array(Block) })),
  v.transform((messages) =>
    messages.flatMap(({ role, content }) =>
      content.map(({ type, text, content: output }) => {
        if (type === "tool_use") return { type: "function_call" };
        return type === "tool_result" ? { type: "function_call_output", output } : { role, content: text };
      }),
    ),
  ),
);

const AnyTool = v.pipe(
  v.object({ type: v.literal("any") }),
  v.transform(() => "required"),
);

const Body = v.object({
  instructions: Text,
  system: Text,
  messages: v.optional(v.array(RequestItem), []),
  input: v.optional(v.array(RequestItem), []),
  tools: v.optional(v.array(Name), []),
  tool_choice: v.optional(v.union([v.string(), Name, AnyTool]), "auto"),
});

interface ConversationItem {
  readonly role: "user" | "assistant" | "tool";
  readonly text: string;
  readonly hasCalls: boolean;
}

function toConversationItems({ type, role, content, output, tool_calls }: RequestItem): ConversationItem[] {
  if (type === "function_call") return [{ role: "assistant", text: "", hasCalls: true }];
  if (type === "function_call_output") return [{ role: "tool", text: output, hasCalls: false }];
  return role === undefined || role === "system" ? [] : [{ role, text: content, hasCalls: tool_calls.length > 0 }];
}

/** The Responses API spreads one reply over several items. */
function readConversation(items: readonly RequestItem[]): ConversationItem[] {
  const conversation: ConversationItem[] = [];
  for (const next of items.flatMap(toConversationItems)) {
    const last = conversation.at(-1);
    if (last?.role === "assistant" && next.role === "assistant") {
      conversation.splice(-1, 1, { ...last, text: last.text + next.text, hasCalls: last.hasCalls || next.hasCalls });
    } else conversation.push(next);
  }
  return conversation;
}

/** The harness puts a reply of its own between a tool result and a user message. No model wrote it. */
function isModelReply(
  { role, text, hasCalls }: ConversationItem,
  index: number,
  all: readonly ConversationItem[],
): boolean {
  return role === "assistant" && (hasCalls || text !== BRIDGE_TEXT || all[index - 1]?.role !== "tool");
}

function findForcedTool(choice: string, tools: readonly string[]): string | undefined {
  if (choice === "required") return tools.length === 1 ? tools[0] : undefined;
  return tools.find((name) => name === choice);
}

/** Reads a request to any of the APIs. Throws for anything else. */
export function readRequest(url: string, headers: IncomingHttpHeaders, text: string): ServerRequest {
  const body = v.parse(v.record(v.string(), v.unknown()), JSON.parse(text));
  const api = /\/messages(\?|$)/.test(url) ? "messages" : "input" in body ? "responses" : "chat";
  const plain = api === "messages" ? { ...body, messages: v.parse(BlockMessages, body.messages) } : body;
  const { instructions, system, messages, input, tools, tool_choice } = v.parse(Body, plain);
  const items = [...messages, ...input];
  const conversation = readConversation(items);
  return {
    api,
    url,
    headers,
    body,
    system: items.find(({ role }) => role === "system")?.content ?? instructions + system,
    messages: conversation.map((item) => ({ role: item.role, text: item.text })),
    tools,
    force: findForcedTool(tool_choice, tools),
    turn: conversation.filter(isModelReply).length + 1,
  };
}

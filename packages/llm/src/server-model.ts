import {
  callsIn,
  textIn,
  type Clock,
  type Model,
  type ModelReply,
  type ModelSettings,
  type ViewMessage,
} from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import type OpenAI from "openai";
import { addressOf, keyVariable, valueOf, type Environment } from "./settings.ts";

function sent(message: ViewMessage): OpenAI.ChatCompletionMessageParam {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool") return { role: "tool", tool_call_id: message.result.call, content: message.result.text };
  const calls = callsIn(message).map(({ id, name, arguments: args }) => ({
    id,
    type: "function" as const,
    function: { name, arguments: args },
  }));
  return { role: "assistant", content: textIn(message), tool_calls: calls.length > 0 ? calls : undefined };
}

function replyOf({ choices, usage }: OpenAI.ChatCompletion): ModelReply {
  const { content, tool_calls } = choices[0]?.message ?? {};
  const calls = (tool_calls ?? []).filter((call) => call.type === "function");
  return {
    kind: "reply",
    blocks: [
      ...(content ? [{ kind: "text" as const, text: content }] : []),
      ...calls.map((call) => ({ kind: "tool_call" as const, id: call.id, ...call.function })),
    ],
    usage: { input: usage?.prompt_tokens ?? 0, output: usage?.completion_tokens ?? 0, cached: 0, estimated: !usage },
  };
}

/** A model behind an OpenAI-compatible server. */
export function serverModel(settings: ModelSettings, { env }: { env: Environment; clock: Clock }): Model {
  const baseURL = addressOf(settings, env);
  const apiKey = valueOf(env, keyVariable(settings)) || "none";
  return {
    name: settings.name,
    contextWindow: settings.context_window,
    async complete({ system, messages, tools, force, signal }) {
      const { OpenAI: Client, APIError } = await import("openai");
      const body: OpenAI.ChatCompletionCreateParamsNonStreaming = {
        model: settings.name,
        messages: [{ role: "system", content: system }, ...messages.map(sent)],
        tools: tools.map((tool) => ({ type: "function", function: tool })),
        tool_choice: force === undefined ? undefined : { type: "function", function: { name: force } },
      };
      try {
        return replyOf(await new Client({ baseURL, apiKey }).chat.completions.create(body, { signal }));
      } catch (error) {
        signal.throwIfAborted();
        const isRefused = error instanceof APIError && (error.status === 400 || error.status >= 500);
        return {
          kind: isRefused ? "failed" : "unavailable",
          reason: `${baseURL}: ${messageOf(error).replaceAll(apiKey, "[key]")}`,
        };
      }
    },
  };
}

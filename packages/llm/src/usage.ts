import { estimateTokens, formatCount, formatNumber, type ModelSettings, type Usage } from "@ancalagon/contracts";
import type { ModelPrompt, PromptMessage, TokenCounts } from "./apis/api.ts";

function countCharacters(message: PromptMessage): number {
  if (message.role !== "assistant") return message.text.length;
  const lengths = message.parts.map((part) => (part.kind === "text" ? part.text : part.name + part.arguments).length);
  return lengths.reduce((sum, length) => sum + length, 0);
}

export function estimatePromptTokens({ system, messages, tools }: ModelPrompt): number {
  const preamble = system.length + JSON.stringify(tools).length;
  return estimateTokens(messages.reduce((sum, message) => sum + countCharacters(message), preamble));
}

/** Returns the server's counts, with an estimate in place of any that it left out. */
export function fillUsage({ input, output, cached }: TokenCounts, sentTokens: number, writtenChars: number): Usage {
  const written = estimateTokens(writtenChars);
  return {
    input: input || sentTokens,
    output: output || written,
    cached,
    estimated: input === 0 || (output === 0 && written > 0),
  };
}

/** Returns a warning if a server counted so few tokens that it cannot have read the whole prompt. */
export function checkForCutPrompt({ input }: Usage, sentTokens: number): string | undefined {
  if (sentTokens < 2000 || input * 2.5 > sentTokens) return undefined;
  return `The server counted ${formatCount(input, "token")} in a prompt of about ${formatNumber(sentTokens)}, so it may be cutting the prompt. Raise its context size, or set context_window to match it.`;
}

/** Returns the cost in the currency of `price`, or 0 with no price. Cached tokens with no price of their own cost as input. */
export function priceUsage({ input, output, cached }: TokenCounts, price: ModelSettings["price"]): number {
  if (price === undefined) return 0;
  return ((input - cached) * price.input + cached * (price.cached ?? price.input) + output * price.output) / 1e6;
}

import {
  estimateTokens,
  formatCount,
  formatNumber,
  measureJson,
  mapChanges,
  memoize,
  type ModelSettings,
  type Usage,
} from "@ancalagon/contracts";
import type { ModelPrompt, PromptMessage, TokenCounts } from "./apis/api.ts";
import type { Workarounds } from "./quirks.ts";

function countCharacters(message: PromptMessage): number {
  if (message.role !== "assistant") return message.text.length;
  const lengths = message.parts.map((part) => (part.kind === "text" ? part.text : part.name + part.arguments).length);
  return lengths.reduce((sum, length) => sum + length, 0);
}

function countReasoning(message: PromptMessage): number {
  const carried = message.role === "assistant" ? [message, ...message.parts].map((each) => each.carried) : [];
  return carried.reduce((sum, fields) => sum + (Object.keys(fields).length > 0 ? measureJson(fields) : 0), 0);
}

const measurerFor = memoize((_workarounds: Workarounds) =>
  mapChanges((message: PromptMessage) => ({ text: countCharacters(message), reasoning: countReasoning(message) })),
);

/** Estimates of a prompt's tokens. `least` leaves out the reasoning that is sent back, since some servers drop it unread. */
export interface PromptSize {
  readonly whole: number;
  readonly least: number;
}

export function estimatePromptTokens({ system, messages, tools }: ModelPrompt, workarounds: Workarounds): PromptSize {
  let least = system.length + JSON.stringify(tools).length;
  let reasoning = 0;
  for (const size of measurerFor(workarounds)(messages)) {
    least += size.text;
    reasoning += size.reasoning;
  }
  return { whole: estimateTokens(least + reasoning), least: estimateTokens(least) };
}

/** Returns the server's counts, with an estimate in place of any that it left out. */
export function fillUsage(counts: TokenCounts, sentTokens: number, writtenChars: number): Usage {
  const { input, output, cached, cache_write } = counts;
  const written = estimateTokens(writtenChars);
  return {
    input: input || sentTokens,
    output: output || written,
    cached,
    ...(cache_write ? { cache_write } : {}),
    estimated: input === 0 || (output === 0 && written > 0),
  };
}

/** Returns a warning if a server counted so few tokens that it cannot have read the whole prompt. */
export function checkForCutPrompt({ input }: Usage, sentTokens: number): string | undefined {
  if (sentTokens < 2000 || input * 2.5 > sentTokens) return undefined;
  return `The server counted ${formatCount(input, "token")} in a prompt of about ${formatNumber(sentTokens)}, so it may be cutting the prompt. Raise its context size, or set context_window to match it.`;
}

/** Anthropic asks this many times the price of input for a write to its cache. */
const USUAL_WRITE_PRICE = 1.25;

/** Returns the cost in the currency of `price`, or 0 with no price. Cached tokens with no price of their own cost as input. */
export function priceUsage(counts: TokenCounts, price: ModelSettings["price"]): number {
  if (price === undefined) return 0;
  const { input, output, cached, cache_write = 0 } = counts;
  const ofCache =
    cached * (price.cached ?? price.input) + cache_write * (price.cache_write ?? price.input * USUAL_WRITE_PRICE);
  return ((input - cached - cache_write) * price.input + ofCache + output * price.output) / 1e6;
}

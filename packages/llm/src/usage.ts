import { counted, grouped, estimateTokens, type Usage } from "@ancalagon/contracts";
import * as v from "valibot";
import type { Part, Prompt, Received } from "./apis/api.ts";

/** A count, or 0 for anything else: a bad count is no reason to lose a reply. */
const Tokens = v.optional(
  v.fallback(v.pipe(v.number(), v.minValue(0), v.maxValue(1e9), v.transform(Math.round)), 0),
  0,
);
const Details = v.optional(v.fallback(v.object({ cached_tokens: Tokens }), { cached_tokens: 0 }), {});

const Counts = v.object({
  prompt_tokens: Tokens,
  input_tokens: Tokens,
  completion_tokens: Tokens,
  output_tokens: Tokens,
  total_tokens: Tokens,
  prompt_tokens_details: Details,
  input_tokens_details: Details,
  prompt_cache_hit_tokens: Tokens,
  cache_read_input_tokens: Tokens,
  cached_tokens: Tokens,
});

function reported(usage: unknown): Omit<Usage, "estimated"> {
  const parsed = v.safeParse(Counts, usage);
  if (!parsed.success) return { input: 0, output: 0, cached: 0 };
  const counts = parsed.output;
  const input = Math.max(counts.prompt_tokens, counts.input_tokens);
  const cached = Math.max(
    counts.prompt_tokens_details.cached_tokens,
    counts.input_tokens_details.cached_tokens,
    counts.prompt_cache_hit_tokens,
    counts.cache_read_input_tokens,
    counts.cached_tokens,
  );
  // Some servers count cached tokens beside the input, and some count reasoning only in the total.
  const whole = cached > input ? input + cached : input;
  const output = Math.max(counts.completion_tokens, counts.output_tokens, whole > 0 ? counts.total_tokens - whole : 0);
  return { input: whole, output, cached };
}

function lengthOf(parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + (part.kind === "text" ? part.text : part.name + part.arguments).length, 0);
}

/** About how many tokens a prompt holds. */
export function sizeOf({ system, turns, tools }: Prompt): number {
  const lengths = turns.map((turn) => (turn.role === "assistant" ? lengthOf(turn.parts) : turn.text.length));
  return estimateTokens(lengths.reduce((sum, length) => sum + length, system.length + JSON.stringify(tools).length));
}

/** The server's counts, with an estimate for any that it left out. */
export function usageOf({ usage, characters }: Received, sentTokens: number): Usage {
  const { input, output, cached } = reported(usage);
  const written = estimateTokens(characters);
  return {
    input: input || sentTokens,
    output: output || written,
    cached,
    estimated: input === 0 || (output === 0 && written > 0),
  };
}

/** A warning when a server counted so few tokens that it cannot have read the whole prompt. */
export function cutPromptWarning({ input }: Usage, sentTokens: number): string | undefined {
  if (sentTokens < 2000 || input * 2.5 > sentTokens) return undefined;
  return `The server counted ${counted(input, "token")} in a prompt of about ${grouped(sentTokens)}, so it may be cutting the prompt. Raise its context size, or set context_window to match it.`;
}

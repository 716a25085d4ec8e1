import * as v from "valibot";
import type { TokenCounts } from "./api.ts";
import { Tokens } from "./fields.ts";

export function authorizeAsBearer(key: string): Record<string, string> {
  return key === "" ? {} : { authorization: `Bearer ${key}` };
}

const Details = v.optional(
  v.fallback(v.object({ cached_tokens: Tokens, cache_write_tokens: Tokens }), {
    cached_tokens: 0,
    cache_write_tokens: 0,
  }),
  {},
);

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
  cache_creation_input_tokens: Tokens,
  cache_write_tokens: Tokens,
  cached_tokens: Tokens,
});

/** Reads the usage of Chat Completions and of Responses alike, so that a server may use the field names of either. */
export function readOpenAiUsage(usage: unknown): TokenCounts {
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
  const written = Math.max(
    counts.prompt_tokens_details.cache_write_tokens,
    counts.input_tokens_details.cache_write_tokens,
    counts.cache_creation_input_tokens,
    counts.cache_write_tokens,
  );
  // Some servers count the cache's tokens beside the input, and some count reasoning only in the total.
  const whole = cached + counts.cache_creation_input_tokens > input ? input + cached + written : input;
  const output = Math.max(counts.completion_tokens, counts.output_tokens, whole > 0 ? counts.total_tokens - whole : 0);
  return { input: whole, output, cached, cache_write: Math.min(written, whole - cached) };
}

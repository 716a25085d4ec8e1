import type { Anthropic } from "@anthropic-ai/sdk";
import * as v from "valibot";
import type { TokenCounts } from "../api.ts";
import { Tokens } from "../fields.ts";

const Counts = v.object({
  input_tokens: Tokens,
  output_tokens: Tokens,
  cache_read_input_tokens: Tokens,
  cache_creation_input_tokens: Tokens,
} satisfies Partial<Record<keyof Anthropic.Usage, typeof Tokens>>);

/** Here `input_tokens` counts only what was neither read from the cache nor written to it. */
export function readMessagesUsage(usage: unknown): TokenCounts {
  const counts = v.parse(Counts, usage ?? {});
  const { cache_read_input_tokens: cached, cache_creation_input_tokens: cache_write } = counts;
  return { input: counts.input_tokens + cached + cache_write, output: counts.output_tokens, cached, cache_write };
}

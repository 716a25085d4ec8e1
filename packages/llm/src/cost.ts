import type { ModelSettings, Usage } from "@ancalagon/contracts";

/** What `usage` costs, in the currency of `price`; 0 with no price. Cached tokens with no price of their own cost as input. */
export function costOf({ input, output, cached }: Omit<Usage, "estimated">, price: ModelSettings["price"]): number {
  if (price === undefined) return 0;
  return ((input - cached) * price.input + cached * (price.cached ?? price.input) + output * price.output) / 1e6;
}

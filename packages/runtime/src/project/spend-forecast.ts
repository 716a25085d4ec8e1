import { formatCount, formatNumber, type ModelSettings } from "@ancalagon/contracts";
import { priceUsage } from "@ancalagon/llm";

/** Nobody knows an answer's length beforehand. This is a guess for each item, without any reasoning. */
const OUTPUT_FOR_EACH_ITEM = 250;

/** A person is asked before more than this is spent. Money is in the currency of the model's price. */
const LARGE = { tokens: 500_000, cost: 2 };

/** This says what some asks, which hold so many items, would take. `cost` is there if the model has a price. */
export interface SpendForecast {
  readonly asks: number;
  readonly items: number;
  readonly input_tokens: number;
  readonly output_tokens: number;
  readonly cost?: number;
}

export function forecastSpend(
  { asks, items, input_tokens }: Pick<SpendForecast, "asks" | "items" | "input_tokens">,
  { price }: Pick<ModelSettings, "price"> = {},
): SpendForecast {
  const output_tokens = items * OUTPUT_FOR_EACH_ITEM;
  const cost = price && priceUsage({ input: input_tokens, output: output_tokens, cached: 0 }, price);
  return { asks, items, input_tokens, output_tokens, cost };
}

export function isLargeSpend({ input_tokens, output_tokens, cost = 0 }: SpendForecast): boolean {
  return input_tokens + output_tokens > LARGE.tokens || cost > LARGE.cost;
}

export function describeSpend({ asks, items, input_tokens, output_tokens, cost }: SpendForecast): string {
  if (asks === 0) return "Forecast: 0 asks.";
  const tokens = `about ${formatCount(input_tokens, "input token")}, and perhaps ${formatNumber(output_tokens)} of output`;
  const money = cost === undefined ? "" : ` At the model's price, that is about ${cost.toFixed(cost < 0.1 ? 4 : 2)}.`;
  return `Forecast: ${formatCount(asks, "ask")} about ${formatCount(items, "item")}, with ${tokens}.${money}`;
}

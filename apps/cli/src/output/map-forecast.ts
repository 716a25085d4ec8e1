import { createInterface } from "node:readline/promises";
import { formatCount, formatNumber } from "@ancalagon/contracts";
import type { MapForecast } from "@ancalagon/map";

/** A person at a terminal is asked before more than this is spent. Money is in the currency of the model's price. */
const LARGE = { tokens: 500_000, cost: 2 };

export function describeForecast({ asks, items, reused, input_tokens, output_tokens, cost }: MapForecast): string {
  const taken = reused > 0 ? ` ${formatCount(reused, "earlier answer")} will be reused.` : "";
  if (asks === 0) return `Forecast: 0 asks.${taken}`;
  const tokens = `about ${formatCount(input_tokens, "input token")}, and perhaps ${formatNumber(output_tokens)} of output`;
  const money = cost === undefined ? "" : ` At the model's price, that is about ${cost.toFixed(cost < 0.1 ? 4 : 2)}.`;
  return `Forecast: ${formatCount(asks, "ask")} about ${formatCount(items, "item")}, with ${tokens}.${money}${taken}`;
}

/** Returns whether to go on. Only a large spend is put to the user, and only on a terminal. */
export async function confirmSpending({ input_tokens, output_tokens, cost = 0 }: MapForecast): Promise<boolean> {
  const isLarge = input_tokens + output_tokens > LARGE.tokens || cost > LARGE.cost;
  if (!isLarge || !process.stdin.isTTY || !process.stderr.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // The question is aborted by Ctrl-C or Ctrl-D, and either means no.
  const answer = await terminal.question("Go on? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

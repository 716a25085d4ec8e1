import type { GraphReference, GraphSymbol } from "./graph.ts";

const RUNNABLE = new Set([
  "function",
  "method",
  "constructor",
  "destructor",
  "operator",
  "property",
  "paragraph",
  "step",
]);

/** Returns whether a symbol is a function, or what another language has in place of one. */
export const isRunnable = ({ kind }: GraphSymbol) => RUNNABLE.has(kind);

/** Returns whether a reference passes control to its target. */
export const passesControl = ({ kind }: GraphReference) =>
  kind === "call" || kind === "jump" || kind === "transfer" || kind === "run";

export const qualify = ({ scope, name }: Pick<GraphSymbol, "scope" | "name">) => [...scope, name].join(".");

/** Returns whether a symbol has a name such as "parse", "Lexer.parse" or "Lexer::parse". */
export function isCalled(symbol: Pick<GraphSymbol, "scope" | "name">, wanted: string, ignoresCase = false): boolean {
  const spell = (name: string) => `.${(ignoresCase ? name.toLowerCase() : name).replaceAll(/::|\\/g, ".")}`;
  return spell(qualify(symbol)).endsWith(spell(wanted));
}

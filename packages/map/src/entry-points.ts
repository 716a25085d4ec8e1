import { isRunnable, type Graph, type GraphSymbol } from "@ancalagon/graph/query";

const STARTED_FROM_OUTSIDE = new Set(["transaction", "urimap", "job"]);

/** Lists what is declared as a place where the system is entered. */
export function listEntryPoints({ symbols }: Pick<Graph, "symbols">): GraphSymbol[] {
  return symbols.filter(
    (symbol) =>
      STARTED_FROM_OUTSIDE.has(symbol.kind) ||
      (isRunnable(symbol) && /^(w?main|w?Main|w?WinMain|DllMain)$/.test(symbol.name)),
  );
}

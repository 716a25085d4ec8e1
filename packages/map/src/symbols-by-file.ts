import { isSourceFile, type GraphSymbol } from "@ancalagon/graph/query";

/** Returns what each file defines, in the order given, without the file's own symbol. */
export function groupByFile(symbols: readonly GraphSymbol[]): Map<string, GraphSymbol[]> {
  return Map.groupBy(
    symbols.filter((symbol) => !isSourceFile(symbol)),
    ({ path }) => path,
  );
}

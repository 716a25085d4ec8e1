import { isSourceFile, type GraphSymbol } from "@ancalagon/graph/query";

const NAMED_ALONE = new Set(["data", "condition", "filler", "file", "select"]);
const NAMED_BY_PROGRAM = new Set(["paragraph", "section"]);

/** Returns a symbol's name, with as much of its scope as a reader needs. */
export function nameBriefly(symbol: GraphSymbol): string {
  const { scope, name, kind, path } = symbol;
  if (isSourceFile(symbol)) return path;
  if (NAMED_ALONE.has(kind)) return name;
  return [...(NAMED_BY_PROGRAM.has(kind) ? scope.slice(0, 1) : scope.slice(-1)), name].join(".");
}

import { isSourceFile, type GraphFile } from "@ancalagon/graph";
import type { MapResult } from "./map-folder.ts";

export type MapSummary = ReturnType<typeof summarize>;

/** Counts items by a key, the commonest first. */
function countBy<T>(items: readonly T[], getKey: (item: T) => string): Record<string, number> {
  const counts = new Map<string, number>();
  for (const key of items.map(getKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Object.fromEntries([...counts].toSorted((a, b) => b[1] - a[1]));
}

const countLines = (files: readonly GraphFile[]) => files.reduce((sum, { lines }) => sum + lines, 0);

/** Returns a map's counts, and all that it does not cover. */
export function summarize({ path, graph: { files, symbols, references, missing, unused }, leftOut }: MapResult) {
  const read = Map.groupBy(
    files.filter(({ status }) => status !== "skipped"),
    ({ language }) => language ?? "",
  );
  const languages = [...read].map(([language, group]) => ({ language, files: group.length, lines: countLines(group) }));
  return {
    map: path.text,
    languages: languages.toSorted((a, b) => b.lines - a.lines),
    symbols: countBy(
      symbols.filter((symbol) => !isSourceFile(symbol)),
      ({ kind }) => kind,
    ),
    references: {
      resolved: 0,
      possible: 0,
      external: 0,
      unresolved: 0,
      ...countBy(references, ({ status }) => status),
    },
    missing,
    unused,
    partly: files.filter(({ status }) => status === "partly"),
    skipped: files.filter(({ status }) => status === "skipped"),
    left_out: leftOut,
  };
}

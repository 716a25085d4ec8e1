import { isRunnable, isSourceFile } from "@ancalagon/graph/query";
import { OUTPUTS } from "./output-folder.ts";
import type { MapResult, SystemMap } from "./system-map.ts";
import { countLines } from "./tree.ts";

export type MapSummary = ReturnType<typeof summarize>;

/** Counts items by a key, the commonest first. */
function countBy<T>(items: readonly T[], getKey: (item: T) => string): Record<string, number> {
  const counts = new Map<string, number>();
  for (const key of items.map(getKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Object.fromEntries([...counts].toSorted((a, b) => b[1] - a[1]));
}

export function listLanguages({ graph }: SystemMap) {
  const read = Map.groupBy(
    graph.files.filter(({ status }) => status !== "skipped"),
    ({ language }) => language ?? "",
  );
  const languages = [...read].map(([language, group]) => ({ language, files: group.length, lines: countLines(group) }));
  return languages.toSorted((a, b) => b.lines - a.lines);
}

/** Counts what code found. */
export function countGraph({ graph: { symbols, references } }: SystemMap) {
  const byStatus = countBy(
    references.filter(({ by }) => by === "code"),
    ({ status }) => status,
  );
  return {
    symbols: countBy(
      symbols.filter((symbol) => !isSourceFile(symbol)),
      ({ kind }) => kind,
    ),
    references: { resolved: 0, possible: 0, external: 0, unresolved: 0, ...byStatus },
  };
}

/** Counts what a model added, if one was asked. */
export function countDescribed({ graph, described }: SystemMap) {
  if (!described) return undefined;
  const { units, bridges, gaps } = described.account;
  return {
    model: described.model,
    units: { described: units.length, total: graph.symbols.filter(isRunnable).length },
    rules: units.reduce((sum, { rules }) => sum + rules.length, 0),
    dropped: units.reduce((sum, { dropped = 0 }) => sum + dropped, 0),
    bridges: bridges.length,
    gaps,
  };
}

/** Returns a map's counts, and all that it does not cover. */
export function summarize(result: MapResult) {
  const { output, graph, leftOut, described } = result;
  const { files, missing, unused } = graph;
  return {
    partial: described?.partial,
    map: output.join(OUTPUTS.map).text,
    site: output.join(OUTPUTS.page).text,
    run_dir: described?.run.text,
    described: countDescribed(result),
    languages: listLanguages(result),
    ...countGraph(result),
    missing,
    unused,
    partly: files.filter(({ status }) => status === "partly"),
    skipped: files.filter(({ status }) => status === "skipped"),
    left_out: leftOut,
  };
}

import type { SheetValue } from "@ancalagon/pages";
import type { MapIndex } from "../map-index.ts";

/** A table makes its rows on demand, since all of them at once would take much memory. */
export interface Table {
  readonly name: string;
  readonly titles: readonly string[];
  readonly length: number;
  readonly slice: (start: number, end: number) => SheetValue[][];
}

function defineTable<T>(
  name: string,
  items: readonly T[],
  columns: Readonly<Record<string, (item: T) => SheetValue | undefined>>,
): Table {
  const readers = Object.values(columns);
  const slice = (start: number, end: number) =>
    items.slice(start, end).map((item) => readers.map((read) => read(item) ?? null));
  return { name, titles: Object.keys(columns), length: items.length, slice };
}

/** Returns the map's records as tables. A column whose title starts with "model_" has a model's words. */
export function listTables({ map, findPurpose, symbols: byId }: MapIndex) {
  const { graph, described } = map;
  const rules = (described?.account.units ?? []).flatMap(({ id, rules: own }) => own.map((rule) => ({ id, ...rule })));
  return {
    files: defineTable("files", graph.files, {
      path: ({ path }) => path,
      language: ({ language }) => language,
      lines: ({ lines }) => lines,
      status: ({ status }) => status,
      reason: ({ reason }) => reason,
      ...(described && { model_summary: ({ path }) => [byId.get(path)].map((file) => file && findPurpose(file))[0] }),
    }),
    symbols: defineTable("symbols", graph.symbols, {
      id: ({ id }) => id,
      kind: ({ kind }) => kind,
      name: ({ name }) => name,
      scope: ({ scope }) => scope.join("."),
      path: ({ path }) => path,
      start_line: ({ start_line }) => start_line,
      end_line: ({ end_line }) => end_line,
      ...(described && { model_purpose: findPurpose }),
    }),
    references: defineTable("references", graph.references, {
      kind: ({ kind }) => kind,
      from: ({ from }) => from,
      name: ({ name }) => name,
      path: ({ path }) => path,
      line: ({ line }) => line,
      status: ({ status }) => status,
      to: ({ to }) => to.join("; "),
      by: ({ by }) => by,
    }),
    rules: defineTable("rules", rules, {
      id: ({ id }) => id,
      kind: ({ kind }) => kind,
      model_rule: ({ text }) => text,
      path: ({ evidence }) => evidence.path,
      start_line: ({ evidence }) => evidence.start_line,
      end_line: ({ evidence }) => evidence.end_line,
      quote: ({ evidence }) => evidence.quote,
    }),
  };
}

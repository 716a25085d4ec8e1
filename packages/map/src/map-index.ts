import { passesControl, type GraphReference, type GraphSymbol } from "@ancalagon/graph/query";
import { groupByFile } from "./symbols-by-file.ts";
import type { SystemMap } from "./system-map.ts";
import { buildTree } from "./tree.ts";

/** These are made of paragraphs or steps, and a reader thinks of each as one thing. */
export const HOLD_STEPS = new Set(["program", "job", "procedure"]);

export type MapIndex = ReturnType<typeof indexMap>;

/** Returns the symbol around each one, which for the outermost is its file. */
function findParents(
  symbols: readonly GraphSymbol[],
  byId: ReadonlyMap<string, GraphSymbol>,
): Map<GraphSymbol, GraphSymbol> {
  const parents = new Map<GraphSymbol, GraphSymbol>();
  for (const [path, own] of groupByFile(symbols)) {
    const holders = new Set(own.flatMap(({ scope }) => scope));
    let open: GraphSymbol[] = [];
    for (const symbol of own.toSorted((a, b) => a.start_line - b.start_line || a.scope.length - b.scope.length)) {
      open = open.filter(({ end_line }) => end_line >= symbol.start_line);
      const holds = ({ name, scope }: GraphSymbol) => scope.length < symbol.scope.length && symbol.scope.includes(name);
      const parent = open.findLast(holds) ?? byId.get(path);
      if (parent) parents.set(symbol, parent);
      if (holders.has(symbol.name)) open.push(symbol);
    }
  }
  return parents;
}

/** Returns the ids of the types, and of the macros that lead to no call, however many macros lie between. */
function findInert(symbols: ReadonlyMap<string, GraphSymbol>, references: readonly GraphReference[]): Set<string> {
  const inert = new Set(
    symbols
      .values()
      .filter(({ kind }) => kind === "macro" || kind === "type")
      .map(({ id }) => id),
  );
  const calls = references.filter((reference) => passesControl(reference) && inert.has(reference.from));
  const users = Map.groupBy(
    calls.flatMap(({ from, to }) => to.map((id) => ({ from, id }))),
    ({ id }) => id,
  );
  const acting = new Set(
    calls.filter(({ to }) => to.length === 0 || to.some((id) => !inert.has(id))).map(({ from }) => from),
  );
  for (const id of acting) {
    inert.delete(id);
    for (const { from } of users.get(id) ?? []) acting.add(from);
  }
  return inert;
}

/** Indexes a map for its pages and tables. */
export function indexMap(map: SystemMap) {
  const { files, symbols: all, references } = map.graph;
  const symbols = new Map(all.map((symbol) => [symbol.id, symbol]));
  const parents = findParents(all, symbols);
  const incoming = new Map<string, GraphReference[]>();
  for (const reference of references) {
    for (const id of reference.to) (incoming.get(id) ?? incoming.set(id, []).get(id))?.push(reference);
  }
  const outgoing = Map.groupBy(references, ({ from }) => from);
  const inert = findInert(symbols, references);
  const { units = [], gaps = [], folders = [], files: summaries = [] } = map.described?.account ?? {};
  const said = new Map([
    ...units.map(({ id, purpose }) => [id, purpose] as const),
    ...summaries.map(({ path, summary }) => [path, summary] as const),
  ]);
  const members = Map.groupBy(parents.keys(), (symbol) => parents.get(symbol));

  /** Returns a symbol and all that it lies in, from the inside out. */
  function listAround(symbol: GraphSymbol | undefined): GraphSymbol[] {
    return symbol ? [symbol, ...listAround(parents.get(symbol))] : [];
  }

  return {
    map,
    symbols,
    parents,
    members,
    incoming,
    outgoing,
    listAround,
    files: new Map(files.map((file) => [file.path, file])),
    tree: buildTree(files),
    descriptions: new Map(units.map((unit) => [unit.id, unit])),
    gaps: new Map(gaps.map((gap) => [gap.id, gap.reason])),
    folderSummaries: new Map(folders.map(({ path, summary }) => [path, summary])),

    /** Returns what a model says that a unit or a file is for. A program or a job that is alone in its file has that file's summary. */
    findPurpose(this: void, symbol: GraphSymbol): string | undefined {
      const isWhole = HOLD_STEPS.has(symbol.kind);
      const isAlone =
        isWhole && members.get(symbols.get(symbol.path))?.filter(({ kind }) => kind === symbol.kind).length === 1;
      return said.get(isAlone ? symbol.path : symbol.id);
    },

    /** Returns what a reference does to one target. The graph has a constant or a cast in C as a call, which no reader would. */
    findKind(this: void, { kind }: GraphReference, target: GraphSymbol | undefined): GraphReference["kind"] {
      return kind === "call" && target && inert.has(target.id) ? "use" : kind;
    },
  };
}

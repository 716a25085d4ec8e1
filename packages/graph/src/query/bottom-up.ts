import type { Graph, GraphSymbol, ReferenceKind } from "./graph.ts";
import { isRunnable, listUnitParts, passesControl } from "./kinds.ts";

/** A group is one function, or all the functions of a cycle. `callees` are those outside it that it calls. */
export interface CallGroup {
  readonly symbols: readonly GraphSymbol[];
  readonly callees: readonly GraphSymbol[];
}

type Edges = ReadonlyMap<GraphSymbol, readonly GraphSymbol[]>;

/** Returns what each function calls, through any macros. A call with several candidates is too doubtful to order by. */
export function findCallees({ symbols, references }: Pick<Graph, "symbols" | "references">): Edges {
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const calls = references.filter((one) => passesControl(one) && (one.status === "resolved" || one.to.length === 1));
  const byCaller = Map.groupBy(calls, ({ from }) => from);
  const parts = Map.groupBy(listUnitParts(symbols), ({ unit }) => unit.id);
  const listParts = (id: string) => (parts.get(id) ?? []).map(({ part }) => part);
  // A program is entered at its start. A transfer is not followed there, since it would join all screens into one cycle.
  const enter = (target: GraphSymbol, kind: ReferenceKind) =>
    isRunnable(target) || kind === "transfer" || !parts.has(target.id)
      ? [target]
      : listParts(target.id).slice(0, target.kind === "program" ? 1 : undefined);
  const listCalled = ({ id }: GraphSymbol) =>
    (byCaller.get(id) ?? []).flatMap(({ to, kind }) =>
      to.flatMap((one) => byId.get(one) ?? []).flatMap((target) => enter(target, kind)),
    );
  return new Map(
    symbols.filter(isRunnable).map((symbol) => {
      const reached = new Set([...listCalled(symbol), ...listParts(symbol.id)]);
      for (const one of reached) if (one.kind === "macro") for (const inner of listCalled(one)) reached.add(inner);
      return [symbol, [...reached].filter(isRunnable)];
    }),
  );
}

/** Returns the strongly connected components, each after all that it leads to. This is Tarjan's method, with no recursion. */
function findComponents(edges: Edges): GraphSymbol[][] {
  const components: GraphSymbol[][] = [];
  const open: GraphSymbol[] = [];
  /** This has a symbol's place among the open ones, and Infinity once it is in a component. */
  const places = new Map<GraphSymbol, number>();
  const enter = (symbol: GraphSymbol) => {
    places.set(symbol, open.push(symbol) - 1);
    return { place: open.length - 1, lowest: open.length - 1, rest: (edges.get(symbol) ?? []).values() };
  };
  for (const start of edges.keys()) {
    const path = places.has(start) ? [] : [enter(start)];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const { value: callee } = step.rest.next();
      if (callee && !places.has(callee)) path.push(enter(callee));
      else if (callee) step.lowest = Math.min(step.lowest, places.get(callee) ?? Infinity);
      else {
        path.pop();
        const caller = path.at(-1);
        if (caller && step.lowest < step.place) caller.lowest = Math.min(caller.lowest, step.lowest);
        else components.push(open.splice(step.place));
        if (step.lowest === step.place) for (const symbol of components.at(-1) ?? []) places.set(symbol, Infinity);
      }
    }
  }
  return components;
}

/** Puts a graph's functions in levels. A group calls only itself and groups of earlier levels. */
export function orderBottomUp(graph: Pick<Graph, "symbols" | "references">): CallGroup[][] {
  const edges = findCallees(graph);
  const order = new Map(graph.symbols.map((symbol, index) => [symbol, index]));
  const heights = new Map<GraphSymbol, number>();
  const levels: CallGroup[][] = [];
  for (const component of findComponents(edges)) {
    const symbols = component.toSorted((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
    const callees = [...new Set(symbols.flatMap((symbol) => edges.get(symbol) ?? []))].filter((callee) =>
      heights.has(callee),
    );
    const height = callees.reduce((most, callee) => Math.max(most, (heights.get(callee) ?? 0) + 1), 0);
    for (const symbol of symbols) heights.set(symbol, height);
    (levels[height] ??= []).push({ symbols, callees });
  }
  return levels;
}

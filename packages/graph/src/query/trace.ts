import { indexBy } from "../maps.ts";
import type { Graph, GraphReference, GraphSymbol } from "./graph.ts";
import { isRunnable, isSourceFile, listUnitParts, passesControl } from "./kinds.ts";
import { traceData } from "./trace-data.ts";
import type { TracedReference, TraceOptions } from "./trace-types.ts";

/** What a symbol uses is seldom of interest, unless it can be run or is one of these. */
const RESOURCES = new Set(["screen", "dataset", "program"]);

/** A call of a class or of a variable goes to a function, and a use of that class or variable follows it. This pairs the two. */
function findHeldCalls(references: readonly GraphReference[]): Map<GraphReference, GraphReference> {
  return new Map(
    references.flatMap((call, index) => {
      const use = call.kind === "call" ? references[index + 1] : undefined;
      return use?.kind === "use" && use.name === call.name && use.line === call.line && use.path === call.path
        ? [[call, use] as const]
        : [];
    }),
  );
}

function traceCode(graph: Graph, starts: readonly GraphSymbol[], options: TraceOptions): TracedReference[] {
  const { direction = "in", depth: mostDepth = 1, kinds } = options;
  const symbols = new Map(graph.symbols.map((symbol) => [symbol.id, symbol]));
  const list = (ids: readonly string[] = []) => ids.flatMap((id) => symbols.get(id) ?? []);
  const overriders = indexBy(graph.symbols, ({ overrides = [] }) => overrides);
  const isNotable = ({ kind, status, to }: GraphReference) =>
    kind === "use"
      ? status === "external" || list(to).some((target) => isRunnable(target) || RESOURCES.has(target.kind))
      : kind !== "move";
  const isWanted = (one: GraphReference) => kinds?.includes(one.kind) ?? (direction === "in" || isNotable(one));
  const wanted = graph.references.filter(isWanted);
  const held = findHeldCalls(graph.references);
  const isRepeat = new Set(wanted.flatMap((reference) => held.get(reference) ?? []));
  const edges = indexBy(
    wanted.filter((reference) => !isRepeat.has(reference)),
    (reference) => (direction === "in" ? [...reference.to, ...(held.get(reference)?.to ?? [])] : [reference.from]),
  );
  const found = new Map<GraphReference, TracedReference>();

  /** Lists a symbol's references that are new, and returns the symbols at their other ends. */
  function expand(symbol: GraphSymbol, depth: number): GraphSymbol[] {
    const inherited = direction === "in" ? list(symbol.overrides).flatMap(({ id }) => edges.get(id) ?? []) : [];
    return [...(edges.get(symbol.id) ?? []), ...inherited].flatMap((reference) => {
      const [from, to] = [symbols.get(reference.from), list(reference.to)];
      if (!from || found.has(reference)) return [];
      const isVirtual =
        direction === "in"
          ? reference.to.some((id) => symbol.overrides?.includes(id)) && !reference.to.includes(symbol.id)
          : passesControl(reference);
      const overrides = !isVirtual
        ? []
        : direction === "in"
          ? [symbol]
          : to.flatMap(({ id }) => overriders.get(id) ?? []);
      found.set(reference, { reference, depth, from, to, overrides, source: symbols.get(reference.source ?? "") });
      return direction === "in" ? [from] : [...to, ...overrides];
    });
  }

  const pairs = Map.groupBy(listUnitParts(graph.symbols), ({ unit, part }) => (direction === "in" ? part : unit));
  /** A paragraph is reached through its program too, and a program refers to all that its paragraphs do. */
  const widen = (symbol: GraphSymbol) => [
    symbol,
    ...(pairs.get(symbol) ?? []).map(({ unit, part }) => (direction === "in" ? unit : part)),
  ];
  // That a program is run says nothing of one paragraph in it, but that a section is performed does.
  const seen = new Set([...starts, ...starts.flatMap(widen).filter(isRunnable)]);
  let level = new Set(seen);
  for (let depth = 1; depth <= mostDepth && level.size > 0; depth++) {
    const next = new Set<GraphSymbol>();
    for (const symbol of level) {
      for (const other of expand(symbol, depth).flatMap(widen)) {
        // To go on from a file would bring in all that imports it, whatever it is imported for.
        if (seen.has(other) || (isSourceFile(other) && !isSourceFile(symbol))) continue;
        seen.add(other);
        (other.kind === "macro" ? level : next).add(other);
      }
    }
    level = next;
  }
  return [...found.values()];
}

/** Follows references to or from some symbols. Each is listed once, at the least depth at which it is met. */
export function traceReferences(
  graph: Graph,
  starts: readonly GraphSymbol[],
  options: TraceOptions = {},
): TracedReference[] {
  const { code = [], data = [] } = Object.groupBy(starts, ({ storage }) => (storage ? "data" : "code"));
  const flows = data.length > 0 ? traceData(graph, data, options) : [];
  const listed = new Set(flows.map(({ reference }) => reference));
  const rest = code.length > 0 ? traceCode(graph, code, options).filter(({ reference }) => !listed.has(reference)) : [];
  return [...rest, ...flows].toSorted((a, b) => a.depth - b.depth);
}

import { addTo } from "../maps.ts";
import type { Graph, GraphReference, GraphSymbol, ReferenceKind } from "./graph.ts";
import { isRunnable, passesControl } from "./kinds.ts";

export interface TraceOptions {
  /** "in" finds what refers to the symbols, which is the default, and "out" what they refer to. */
  readonly direction?: "in" | "out";
  /** So many references in a row are followed. The default is 1. A macro does not count as a step. */
  readonly depth?: number;
  /** By default all kinds are found, but "out" leaves out the uses of anything that is not a function. */
  readonly kinds?: readonly ReferenceKind[];
}

/** This is one reference that a trace came to. */
export interface TracedReference {
  readonly reference: GraphReference;
  readonly depth: number;
  readonly from: GraphSymbol;
  readonly to: readonly GraphSymbol[];
  /** A call of an inherited method may run these in its place. */
  readonly overrides: readonly GraphSymbol[];
}

function indexBy<T>(items: readonly T[], listKeys: (item: T) => readonly string[]): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) for (const key of listKeys(item)) addTo(index, key, item);
  return index;
}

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

/** Follows references to or from some symbols. Each is listed once, at the least depth at which it is met. */
export function traceReferences(
  graph: Graph,
  starts: readonly GraphSymbol[],
  options: TraceOptions = {},
): TracedReference[] {
  const { direction = "in", depth: mostDepth = 1, kinds } = options;
  const symbols = new Map(graph.symbols.map((symbol) => [symbol.id, symbol]));
  const list = (ids: readonly string[] = []) => ids.flatMap((id) => symbols.get(id) ?? []);
  const overriders = indexBy(graph.symbols, ({ overrides = [] }) => overrides);
  const isWanted = (reference: GraphReference) =>
    kinds?.includes(reference.kind) ??
    (direction === "in" || reference.kind !== "use" || list(reference.to).some(isRunnable));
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
      found.set(reference, { reference, depth, from, to, overrides });
      return direction === "in" ? [from] : [...to, ...overrides];
    });
  }

  const seen = new Set(starts);
  let level = new Set(starts);
  for (let depth = 1; depth <= mostDepth && level.size > 0; depth++) {
    const next = new Set<GraphSymbol>();
    for (const symbol of level) {
      for (const other of expand(symbol, depth)) {
        // To go on from a file would bring in all that imports it, whatever it is imported for.
        if (seen.has(other) || (other.kind === "file" && symbol.kind !== "file")) continue;
        seen.add(other);
        (other.kind === "macro" ? level : next).add(other);
      }
    }
    level = next;
  }
  return [...found.values()];
}

import { addTo, indexBy } from "../maps.ts";
import type { Graph, GraphReference, GraphSymbol } from "./graph.ts";
import type { TracedReference, TraceOptions } from "./trace-types.ts";

/** A part is some bytes of a data item. `end` is the first that it does not have. */
interface Part {
  readonly item: GraphSymbol;
  readonly start: number;
  readonly end: number;
}

/** An item that is reached in more parts than this counts as reached whole, which keeps a trace short. */
const MOST_PARTS = 16;

const measure = ({ storage }: GraphSymbol) => storage?.size ?? 0;
const takeWhole = (item: GraphSymbol): Part => ({ item, start: 0, end: Math.max(1, measure(item)) });
const isWhole = ({ item, start, end }: Part) => start <= 0 && end >= measure(item);

/** Returns the bytes of a group's part that lie in an item at `offset` in it. Any occurrence of a table stands for all. */
function narrow({ start, end }: Part, item: GraphSymbol, offset: number): Part[] {
  const size = measure(item);
  const [from, to] = [Math.max(0, start - offset), Math.min(size * (item.storage?.occurs ?? 1), end - offset)];
  if (from >= to) return [];
  const skipped = from - (from % size);
  return [to - skipped > size ? takeWhole(item) : { item, start: from - skipped, end: to - skipped }];
}

/** Returns a function that lists a part, and the same bytes in each item that has some of them. */
function indexStorage(symbols: ReadonlyMap<string, GraphSymbol>): (part: Part) => Part[] {
  const members = new Map<string, { item: GraphSymbol; offset: number }[]>();
  for (const item of symbols.values()) {
    for (const { id, offset } of item.storage?.within ?? []) addTo(members, id, { item, offset });
  }
  return (first) => {
    const found = new Map([[first.item, first]]);
    const add = (part: Part) => found.has(part.item) || found.set(part.item, part);
    // Going up comes first, because to go up again from a copybook's item would lead into another program's storage.
    for (const { item, start, end } of found.values()) {
      const repeats = measure(item) * ((item.storage?.occurs ?? 1) - 1);
      for (const { id, offset } of item.storage?.within ?? []) {
        const group = symbols.get(id);
        if (group) add({ item: group, start: offset + start, end: offset + repeats + end });
      }
    }
    for (const part of found.values()) {
      for (const { item, offset } of members.get(part.item.id) ?? []) narrow(part, item, offset).forEach(add);
    }
    return [...found.values()];
  };
}

/** Returns where a move puts a part, or where it takes it from. */
function carry(part: Part, { bytes, source }: GraphReference, other: GraphSymbol): Part[] {
  const { from = 0, to = 0, length = Infinity } = bytes ?? {};
  if (!bytes || (isWhole(part) && from + to === 0 && length === Infinity)) return [takeWhole(other)];
  const [here, there] = source === part.item.id ? [from, to] : [to, from];
  const start = Math.max(part.start, here) - here + there;
  const end = Math.min(part.end, here + length) - here + there;
  return start < Math.min(end, measure(other)) ? [{ item: other, start, end }] : [];
}

/**
 * Finds what touches the bytes of some data items, by whatever name. Each further step follows a move to the bytes at its
 * other end: both ways for "in", and only with the value for "out".
 */
export function traceData(graph: Graph, starts: readonly GraphSymbol[], options: TraceOptions): TracedReference[] {
  const { direction = "in", depth: mostDepth = 1, kinds } = options;
  const symbols = new Map(graph.symbols.map((symbol) => [symbol.id, symbol]));
  const list = (ids: readonly (string | undefined)[]) => ids.flatMap((id) => symbols.get(id ?? "") ?? []);
  const listSharers = indexStorage(symbols);
  const touching = indexBy(
    graph.references.filter(({ kind }) => kinds?.includes(kind) ?? true),
    ({ to, source }) => [...(direction === "in" ? to : []), ...(source === undefined ? [] : [source])],
  );
  const found = new Map<GraphReference, TracedReference>();
  const reached = new Map<GraphSymbol, Part[]>();

  /** Returns a part unless all of it has been reached before. */
  function reach(part: Part): Part[] {
    const earlier = reached.get(part.item) ?? [];
    if (earlier.some(({ start, end }) => start <= part.start && end >= part.end)) return [];
    const taken = earlier.length >= MOST_PARTS ? { item: part.item, start: 0, end: Infinity } : part;
    addTo(reached, part.item, taken);
    return [taken];
  }

  function expand(part: Part, depth: number, sharesWith: GraphSymbol | undefined): Part[] {
    return (touching.get(part.item.id) ?? []).flatMap((reference) => {
      const [[from], [source], to] = [list([reference.from]), list([reference.source]), list(reference.to)];
      if (from && !found.has(reference))
        found.set(reference, { reference, depth, from, to, overrides: [], source, sharesWith });
      const others = source === part.item ? to : list([reference.source]);
      return others.flatMap((other) => carry(part, reference, other)).flatMap(reach);
    });
  }

  let level = starts.map(takeWhole).flatMap(reach);
  for (let depth = 1; depth <= mostDepth && level.length > 0; depth++) {
    // An item's own references come before those that only share its storage.
    const own = level.flatMap((part) => expand(part, depth, undefined));
    const shared = level.flatMap((first) =>
      listSharers(first).flatMap((part) => (part === first ? [] : expand(part, depth, first.item))),
    );
    level = [...own, ...shared];
  }
  return [...found.values()];
}

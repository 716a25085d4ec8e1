import { passesControl, type GraphSymbol } from "@ancalagon/graph/query";
import { HOLD_STEPS, type MapIndex } from "../map-index.ts";
import { linkToSymbol } from "../site/records.ts";
import type { Diagram } from "./parts.ts";

const WHOLES = new Set([...HOLD_STEPS, "transaction"]);

const MOST_NODES_WITH_PAIRS = 40;

/** Returns the program, job, procedure or transaction that a symbol is or lies in. */
export function findWhole({ symbols, listAround }: MapIndex, id: string): GraphSymbol | undefined {
  return listAround(symbols.get(id)).find(({ kind }) => WHOLES.has(kind));
}

/** Draws which jobs, transactions and programs start which. A system that has none of those gets no edges. */
export function linkPrograms(index: MapIndex): Diagram {
  const links = new Map<string, string>();
  function name({ id, kind, name: own, path }: GraphSymbol): string {
    const plain = kind === "program" ? own : `${kind} ${own}`;
    const unique = (links.get(plain) ?? linkToSymbol(id)) === linkToSymbol(id) ? plain : `${plain} (${path})`;
    links.set(unique, linkToSymbol(id));
    return unique;
  }
  const hasWholes = index.map.graph.symbols.some(({ kind }) => WHOLES.has(kind));
  const edges = (hasWholes ? index.map.graph.references.filter(passesControl) : []).flatMap((reference) => {
    const from = findWhole(index, reference.from);
    const targets = reference.to.flatMap((id) => findWhole(index, id) ?? []);
    // An online program names its own transaction to be started again with the next screen.
    const isReturn = (to: GraphSymbol) =>
      to.kind === "transaction" && index.outgoing.get(to.id)?.some((run) => run.to.includes(from?.id ?? ""));
    return targets.flatMap((to) =>
      from && from !== to && !isReturn(to)
        ? { from: name(from), to: name(to), isDoubtful: reference.status !== "resolved" }
        : [],
    );
  });
  // A job or a transaction whose one program starts nothing else is among the entry points, and would only crowd the picture.
  const ends = [...new Map(edges.map(({ from, to }) => [`${from}\n${to}`, [from, to]])).values()].flat();
  const arrowsAt = Map.groupBy(ends, (node) => node);
  const linked = edges.filter(({ from, to }) => [from, to].some((node) => arrowsAt.get(node)?.length !== 1));
  const isCut = arrowsAt.size > MOST_NODES_WITH_PAIRS && linked.length > 0 && linked.length < edges.length;
  const cut = isCut ? " Pairs that lead to nothing else are not drawn." : "";
  const note = `An arrow runs, calls or passes control to a program. It is dashed if that is only possible.${cut}`;
  return { edges: isCut ? linked : edges, links, note };
}

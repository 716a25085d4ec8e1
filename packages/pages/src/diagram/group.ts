import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import type { Graph } from "./graph.ts";

export interface Group {
  /** The one with the most arrows comes first. */
  readonly members: readonly string[];
  /** This is set on the group that gathers all those which were too small to be shown. */
  readonly isRest: boolean;
}

const MOST_GROUPS = 24;

/**
 * Splits a graph into groups whose nodes have more to do with each other than with the rest, the largest first. A
 * group of more than `size` nodes, such as a hub with its many spokes, is cut into parts of that size.
 */
export function groupNodes({ names, arrows }: Graph, size: number): Group[] {
  const graph = new UndirectedGraph();
  for (const node of names.keys()) graph.addNode(node);
  for (const { from, to } of arrows) graph.mergeEdge(from, to);
  // Without the random walk, the same graph always gives the same groups.
  const communities = louvain(graph, { randomWalk: false });
  const byDegree = [...names.entries()].toSorted(([a], [b]) => graph.degree(b) - graph.degree(a));
  const all = [...Map.groupBy(byDegree, ([node]) => communities[node]).values()]
    .map((nodes) => nodes.map(([, name]) => name))
    .flatMap((members) => [...Map.groupBy(members, (_, index) => Math.floor(index / size)).values()])
    .toSorted((a, b) => b.length - a.length);
  const kept = all.length > MOST_GROUPS ? MOST_GROUPS - 1 : MOST_GROUPS;
  const rest = all.slice(kept).flat();
  const groups = all.slice(0, kept).map((members) => ({ members, isRest: false }));
  return rest.length > 0 ? [...groups, { members: rest, isRest: true }] : groups;
}

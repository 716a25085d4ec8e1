/** An arrow between two things, each known by its name. */
export interface Edge {
  readonly from: string;
  readonly to: string;
  readonly label?: string;
  /** An arrow is dashed if all of its edges are doubtful. */
  readonly isDoubtful?: boolean;
}

/** All the edges that lead from one node to another. The nodes are given by index. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly labels: readonly string[];
  readonly isDoubtful?: boolean;
}

export interface Graph {
  readonly names: readonly string[];
  readonly arrows: readonly Arrow[];
}

/** Numbers the nodes in the order in which they first appear, and merges edges that have the same ends. */
export function buildGraph(edges: readonly Edge[]): Graph {
  const indexes = new Map<string, number>();
  const findIndex = (name: string) => indexes.get(name) ?? indexes.set(name, indexes.size).size - 1;
  const numbered = edges.map((edge) => ({ ...edge, from: findIndex(edge.from), to: findIndex(edge.to) }));
  const arrows = [...Map.groupBy(numbered, ({ from, to }) => `${from} ${to}`).values()].flatMap((same) => {
    const labels = [...new Set(same.flatMap(({ label }) => label || []))];
    const isDoubtful = same.every((edge) => edge.isDoubtful);
    return same.slice(0, 1).map(({ from, to }) => ({ from, to, labels, isDoubtful }));
  });
  return { names: [...indexes.keys()], arrows };
}

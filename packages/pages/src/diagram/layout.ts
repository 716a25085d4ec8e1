import type { Viz } from "@viz-js/viz";
import type { Arrow } from "./graph.ts";

/** Sizes and places are in pixels, from the top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** This has the centre of each node. */
  readonly nodes: readonly Point[];
  /** Each has the points of a Bézier curve, and the centre of its label if it has one. */
  readonly arrows: readonly { readonly arrow: Arrow; readonly points: readonly Point[]; readonly label?: Point }[];
}

export const NODE_HEIGHT = 26;

const PER_INCH = 72;

/** Layers are laid out in a time that grows steeply with how many of them the arrows cross. This many take under a second. */
const MOST_CROSSED = 5000;

const LAYERED = "rankdir=LR nodesep=0.15 ranksep=0.6 nslimit=2 nslimit1=2 mclimit=0.5";
const BY_SPRINGS = 'mode=sgd overlap=vpsc sep="+14" pack=true';

/** Estimates how many layers the arrows would cross in all, with each node in the layer after its deepest source. */
function countCrossedLayers(size: number, arrows: readonly Arrow[]): number {
  const leaving = Map.groupBy(arrows, ({ from }) => from);
  const [seen, finished] = [new Set<number>(), new Map<number, number>()];
  /** Gives the node its distance from the last layer. An arrow that closes a cycle does not count. */
  function visit(node: number): number {
    if (seen.has(node)) return finished.get(node) ?? -1;
    seen.add(node);
    const height = Math.max(-1, ...(leaving.get(node) ?? []).map(({ to }) => visit(to))) + 1;
    finished.set(node, height);
    return height;
  }
  const heights = Array.from({ length: size }, (_, node) => visit(node));
  return arrows.reduce((sum, { from, to }) => sum + Math.abs((heights[from] ?? 0) - (heights[to] ?? 0)), 0);
}

/**
 * Places nodes of the given widths: in layers from left to right, or by springs if the graph is too tangled for that.
 * Graphviz is given only numbers and sizes, so no name can reach it as markup. `labelLength` is in characters.
 */
export function layOut(
  viz: Viz,
  widths: readonly number[],
  arrows: readonly Arrow[],
  labelLength: (arrow: Arrow) => number,
): Layout {
  const isLayered = countCrossedLayers(widths.length, arrows) <= MOST_CROSSED;
  // When it packs the separate parts of a layered graph, Graphviz leaves their labels behind.
  const packing = arrows.some((arrow) => labelLength(arrow) > 0) ? "" : "pack=12";
  const source = [
    `digraph { graph [${isLayered ? `${LAYERED} ${packing}` : BY_SPRINGS}]`,
    `node [shape=box label="" fixedsize=true height=${NODE_HEIGHT / PER_INCH}]`,
    "edge [len=3 arrowsize=0.7 fontname=Courier fontsize=11]",
    ...widths.map((width, node) => `${node} [width=${width / PER_INCH}]`),
    ...arrows.map((arrow) => `${arrow.from} -> ${arrow.to} [label="${"x".repeat(labelLength(arrow))}"]`),
    "}",
  ];
  const output = viz.renderString(source.join("\n"), { engine: isLayered ? "dot" : "neato", format: "plain" });

  // The format is described at https://graphviz.org/docs/outputs/plain/.
  const records = output.split("\n").map((line) => line.split(" "));
  const listFields = (kind: string) =>
    records.flatMap(([word, ...fields]) => (word === kind ? [fields.map(Number)] : []));
  const [, width = 0, height = 0] = listFields("graph")[0] ?? [];
  const toPoint = ([x = 0, y = 0]: readonly number[]) => ({
    x: Math.round(x * PER_INCH),
    y: Math.round((height - y) * PER_INCH),
  });
  const routes = new Map(listFields("edge").map(([from, to, ...rest]) => [`${from} ${to}`, rest]));
  return {
    width: Math.ceil(width * PER_INCH),
    height: Math.ceil(height * PER_INCH),
    nodes: listFields("node").map((fields) => toPoint(fields.slice(1))),
    arrows: arrows.map((arrow) => {
      const [count = 0, ...fields] = routes.get(`${arrow.from} ${arrow.to}`) ?? [];
      const points = Array.from({ length: count }, (_, index) => toPoint(fields.slice(2 * index, 2 * index + 2)));
      return { arrow, points, label: labelLength(arrow) > 0 ? toPoint(fields.slice(2 * count + 1)) : undefined };
    }),
  };
}

import { formatCount } from "@ancalagon/contracts";
import type { Edge } from "@ancalagon/pages";
import { formatShape, isBlank, type AnswerColumn } from "./columns.ts";
import type { Shape } from "./shape.ts";

const ENDS = [
  ["from", "to"],
  ["source", "target"],
  ["caller", "callee"],
];

const LABEL_KEY = /^(label|kind|type|via|how|relation|relationship|event|trigger|action|condition|when)$/i;

/** With fewer rows than this, a label is shown even if they all share it. */
const FEW = 6;

/** Lists in both ends multiply, so a small answer can stand for more edges than can be grouped in good time. */
const MOST_EDGES = 100_000;

/** An end is a name or a list of names. */
function listEnds(cell: Shape | undefined): string[] {
  const shapes = cell?.kind === "list" ? cell.items : [cell];
  return shapes.filter((shape) => shape?.kind === "value" && !isBlank(shape)).map(formatShape);
}

/** Returns whether the edges are really ranges, such as tax bands: numbers or dates that rise, each from a start of its own. */
function areRanges(edges: readonly Edge[]): boolean {
  const toNumber = (end: string) => (/^\d{4}-\d\d-\d\d/.test(end) ? Date.parse(end) : Number(end));
  const starts = new Set(edges.map(({ from }) => from));
  return starts.size === edges.length && edges.every(({ from, to }) => toNumber(from) <= toNumber(to));
}

/** Returns the edges of a table that has columns such as `from` and `to`, and a sentence on what they leave out. */
export function findEdges(columns: readonly AnswerColumn[]): { edges: readonly Edge[]; omission?: string } {
  // An end that is a record has been spread into columns.
  const findCells = (end: string) =>
    [end, `${end}.name`, `${end}.id`].flatMap((name) => columns.find(({ key }) => key.toLowerCase() === name) ?? [])[0]
      ?.cells;
  const [sources = [], targets = []] =
    ENDS.map((pair) => pair.map(findCells)).find((pair) => pair.every(Boolean)) ?? [];
  const labels = columns.find(
    ({ key, cells }) => LABEL_KEY.test(key) && (cells.length < FEW || new Set(cells.map(formatShape)).size > 1),
  );
  const rows = sources.map((cell, row) => ({
    starts: listEnds(cell),
    ends: listEnds(targets[row]),
    label: formatShape(labels?.cells[row]),
  }));
  const counts = rows.map(({ starts, ends }) => starts.length * ends.length);
  if (counts.reduce((sum, count) => sum + count, 0) > MOST_EDGES) {
    return {
      edges: [],
      omission: `There is no diagram, because there are more than ${formatCount(MOST_EDGES, "edge")}.`,
    };
  }
  const edges = rows.flatMap(({ starts, ends, label }) =>
    starts.flatMap((from) => ends.map((to) => ({ from, to, label }))),
  );
  if (areRanges(edges)) return { edges: [] };
  const { length } = counts.filter((count) => count === 0);
  return {
    edges,
    omission: length > 0 ? `The diagram leaves out ${formatCount(length, "record")} with a missing end.` : undefined,
  };
}

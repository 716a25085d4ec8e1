import type { Edge } from "@ancalagon/pages";
import { formatShape, isBlank, type AnswerColumn } from "./columns.ts";
import type { Shape } from "./shape.ts";

const LABEL_KEY = /^(label|kind|type|via|how|relation|relationship|event|trigger|action|condition|when)$/i;

const FEW = 6;

/** An end is a name or a list of names. */
function listEnds(cell: Shape | undefined): string[] {
  const shapes = cell?.kind === "list" ? cell.items : [cell];
  return shapes.filter((shape) => shape?.kind === "value" && !isBlank(shape)).map(formatShape);
}

/** Returns the edges of a table that has the columns `from` and `to`, and how many of its rows lack an end. */
export function findEdges(columns: readonly AnswerColumn[]): { edges: Edge[]; incomplete: number } {
  const findCells = (pattern: RegExp) => columns.find(({ key }) => pattern.test(key))?.cells ?? [];
  const [sources, targets, labels] = [findCells(/^from$/i), findCells(/^to$/i), findCells(LABEL_KEY)];
  // A label that many arrows all share would tell them apart no better than none.
  const isTelling = labels.length < FEW || new Set(labels.map(formatShape)).size > 1;
  const byRow = sources.map((cell, row) => {
    const [ends, label] = [listEnds(targets[row]), isTelling ? formatShape(labels[row]) : ""];
    return listEnds(cell).flatMap((from) => ends.map((to) => ({ from, to, label })));
  });
  return { edges: byRow.flat(), incomplete: byRow.filter(({ length }) => length === 0).length };
}

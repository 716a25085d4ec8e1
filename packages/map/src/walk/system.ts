import { findCallees, isRunnable, type Graph, type GraphReference, type GraphSymbol } from "@ancalagon/graph/query";
import type { Walk } from "@ancalagon/traversal";
import { groupByFile } from "../symbols-by-file.ts";

export interface Lines {
  readonly start_line: number;
  readonly end_line: number;
}

/** A longer line is minified code, or records with no line ends. It is not shown. */
export const LONGEST_LINE = 8000;

/** This is a graph with its source, indexed for the walk. */
export interface System {
  readonly graph: Graph;
  readonly symbols: ReadonlyMap<string, GraphSymbol>;
  /** These are a file's symbols, outer ones first, without the file itself. */
  readonly symbolsIn: ReadonlyMap<string, readonly GraphSymbol[]>;
  /** These are the lines of each file at which a symbol starts or ends. */
  readonly edgesIn: ReadonlyMap<string, ReadonlySet<number>>;
  readonly referencesFrom: ReadonlyMap<string, readonly GraphReference[]>;
  readonly callees: ReadonlyMap<GraphSymbol, readonly GraphSymbol[]>;
  /** Each unit has the lines that are its own, and not those of a unit inside it. */
  readonly ownLines: ReadonlyMap<GraphSymbol, readonly Lines[]>;
  /** A file that could not be read as text has no lines. */
  readonly getLines: (path: string) => readonly string[];
}

/** Joins line numbers, which must rise, into ranges. */
export function toRanges(numbers: readonly number[]): Lines[] {
  const ranges: { start_line: number; end_line: number }[] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last?.end_line === number - 1) last.end_line = number;
    else ranges.push({ start_line: number, end_line: number });
  }
  return ranges;
}

export const listNumbers = ({ start_line, end_line }: Lines) =>
  Array.from({ length: end_line - start_line + 1 }, (_, index) => start_line + index);

/** Gives each unit of a file its lines. An outer unit keeps the first line of each one inside it. */
function divideLines(units: readonly GraphSymbol[], lines: readonly string[]): [GraphSymbol, Lines[]][] {
  const owners = new Map<number, GraphSymbol[]>();
  for (const unit of units) {
    for (const number of listNumbers(unit)) {
      const isKept = (other: GraphSymbol) =>
        number === unit.start_line ||
        other.end_line < unit.end_line ||
        (other.start_line === unit.start_line && other.end_line === unit.end_line);
      if ((lines[number - 1]?.length ?? Infinity) <= LONGEST_LINE)
        owners.set(number, [...(owners.get(number) ?? []).filter(isKept), unit]);
    }
  }
  const numbers = new Map(units.map((unit) => [unit, new Array<number>()]));
  for (const [number, own] of [...owners].toSorted(([a], [b]) => a - b))
    for (const unit of own) numbers.get(unit)?.push(number);
  return [...numbers].map(([unit, own]) => [unit, toRanges(own)]);
}

export async function readSystem({ graph: readGraph, read }: Pick<Walk, "graph" | "read">): Promise<System> {
  const graph = await readGraph(".", [], { source_only: true });
  const sources = new Map<string, string[]>();
  for (const { path } of graph.files.filter(({ status }) => status !== "skipped")) {
    // The engine counts a file that cannot be read, and its units become gaps.
    const text = await read(path).catch(() => "");
    sources.set(path, text === "" || text.includes("\0") ? [] : text.replace(/\n$/, "").split("\n"));
  }
  const getLines = (path: string) => sources.get(path) ?? [];
  const symbolsIn = groupByFile(
    graph.symbols.toSorted((a, b) => a.start_line - b.start_line || b.end_line - a.end_line),
  );
  const listEdges = (own: readonly GraphSymbol[]) => own.flatMap(({ start_line, end_line }) => [start_line, end_line]);
  return {
    graph,
    symbols: new Map(graph.symbols.map((symbol) => [symbol.id, symbol])),
    symbolsIn,
    edgesIn: new Map([...symbolsIn].map(([path, own]) => [path, new Set(listEdges(own))])),
    referencesFrom: Map.groupBy(graph.references, ({ from }) => from),
    callees: findCallees(graph),
    ownLines: new Map([...symbolsIn].flatMap(([path, own]) => divideLines(own.filter(isRunnable), getLines(path)))),
    getLines,
  };
}

import { head } from "@ancalagon/contracts";
import type { GraphReference, GraphSymbol } from "@ancalagon/graph/query";
import type { SourceLink, SourcePiece } from "./records.ts";

/** One page has no more lines, characters or links than this, so that it opens quickly. */
const MOST_LINES = 800;
const MOST_CHARACTERS = 70_000;
const MOST_LINKS_IN_A_LINE = 60;

/** Only the start of a longer line is shown. */
const LONGEST_LINE = 2000;

/** Returns the first line of each piece. A piece starts with a symbol where it can, so that it does not start inside a comment. */
function findStarts(lines: readonly string[], symbols: readonly GraphSymbol[]): number[] {
  const good = new Set(symbols.map(({ start_line }) => start_line));
  const starts = [1];
  let length = 0;
  for (const [index, line] of lines.entries()) {
    const fullness = Math.max(length / MOST_CHARACTERS, (index + 1 - (starts.at(-1) ?? 1)) / MOST_LINES);
    const isNearEnd = lines.length < (starts.at(-1) ?? 1) + MOST_LINES;
    if (fullness >= 1 || (fullness > 0.8 && good.has(index + 1) && !isNearEnd)) {
      starts.push(index + 1);
      length = 0;
    }
    length += line.length + 1;
  }
  return starts;
}

/** Cuts a file's source into pieces, each with the links of its lines. */
export function cutSource(
  text: string,
  symbols: readonly GraphSymbol[],
  references: readonly GraphReference[],
): (SourcePiece & { first: number })[] {
  const lines = text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => (line.length > LONGEST_LINE ? `${head(line, LONGEST_LINE)} … (cut)` : line));
  const marks = [
    ...references.map(({ line, name, status, by, to }) => ({ line, name, status: by === "model" ? by : status, to })),
    ...symbols.map(({ start_line, name, id }) => ({ line: start_line, name, status: "defined", to: [id] })),
  ];
  const byLine = Map.groupBy(
    marks.filter(({ status }) => status !== "external"),
    ({ line }) => line,
  );
  return findStarts(lines, symbols).map((first, at, starts) => {
    const own = lines.slice(first - 1, (starts[at + 1] ?? Infinity) - 1);
    const ids = new Map<string, number>();
    const findIndex = (id: string) => ids.get(id) ?? ids.set(id, ids.size).size - 1;
    const links = own
      .flatMap((_, index) => byLine.get(first + index)?.slice(0, MOST_LINKS_IN_A_LINE) ?? [])
      .map(({ line, name, status, to }): SourceLink => [line, name, status, to.map(findIndex)]);
    return { first, text: own.join("\n"), ids: [...ids.keys()], links };
  });
}

import type { LineExcerpt } from "../engine/excerpt.ts";
import type { TextFile } from "../engine/traversal-files.ts";

const indexes = new WeakMap<TextFile, Map<string | undefined, number[]>>();

/** Counts the places further up in an excerpt's file that have the very same lines, as two classes' methods may. */
export function countTwinsAbove({ file, range, lines }: LineExcerpt): number {
  const places = indexes.get(file) ?? Map.groupBy(file.lines.keys(), (index) => file.lines[index]);
  indexes.set(file, places);
  // Only the places of the rarest line need comparing.
  const found = lines.map((line, offset) => ({ offset, at: places.get(line) ?? [] }));
  const { offset, at } = found.reduce((rarest, other) => (other.at.length < rarest.at.length ? other : rarest));
  const starts = at.map((index) => index - offset).filter((start) => start < range.start_line - 1);
  return starts.filter((start) => lines.every((line, index) => file.lines[start + index] === line)).length;
}

import type { GraphSymbol } from "@ancalagon/graph/query";
import { nameBriefly } from "../names.ts";
import { linkToLines, linkToSymbol } from "../site/records.ts";

export interface Anchor {
  readonly text: string;
  readonly href?: string;
}

/** A cell is text, a figure, some links, or a model's words. */
export type Cell = string | number | readonly Anchor[] | { readonly said: string | undefined };

/** The site, the Markdown overview and the workbook each show a listing in their own way. */
export interface Listing {
  /** This names its page, and its sheet. */
  readonly key: string;
  readonly title: string;
  /** This says what the rows are, in a sentence. */
  readonly note?: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** A column of a model's words has this title, and is dropped where it is empty. */
export const SAID = "A model says";

export function readCell(cell: Cell): string {
  if (typeof cell !== "object") return String(cell);
  return "said" in cell ? (cell.said ?? "") : cell.map(({ text }) => text).join(", ");
}

/** Takes out the columns in which no row has anything. */
export function dropEmptyColumns(listing: Listing): Listing {
  const isUsed = listing.columns.map((_, at) => listing.rows.some((row) => readCell(row[at] ?? "") !== ""));
  const keep = <T>(cells: readonly T[]) => cells.filter((_, at) => isUsed[at]);
  return { ...listing, columns: keep(listing.columns), rows: listing.rows.map(keep) };
}

export const toSymbol = (symbol: GraphSymbol): Anchor => ({ text: nameBriefly(symbol), href: linkToSymbol(symbol.id) });

export const toLine = (path: string, line: number, last = line): Anchor => ({
  text: `${path}:${line}${last > line ? `-${last}` : ""}`,
  href: linkToLines(path, line, last),
});

const MOST_IN_A_CELL = 6;

/** Returns a few links, and says how many more there are. */
export function takeSome(anchors: readonly Anchor[]): Anchor[] {
  const distinct = [...new Map(anchors.map((anchor) => [anchor.href ?? anchor.text, anchor])).values()];
  const more = distinct.length - MOST_IN_A_CELL;
  return more > 1 ? [...distinct.slice(0, MOST_IN_A_CELL), { text: `and ${more} more` }] : distinct;
}

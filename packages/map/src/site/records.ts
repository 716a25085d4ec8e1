// The site's script imports this file too, so it imports nothing.

/** A page shows so much of a symbol to link to it. */
export interface Brief {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  /** A file has none, since its name is its path. */
  readonly path?: string;
}

/** These are all the references of one kind and status between a symbol and another. */
export interface Link {
  readonly kind: string;
  /** This is "model" for a model's bridge, and otherwise the status of the references. */
  readonly status: string;
  /** This is only a name if the target is not in the folder, or not known. */
  readonly other: Brief | string;
  /** These are the first few of the lines that have the references, in this file. */
  readonly path: string;
  readonly lines: readonly number[];
  readonly count: number;
  /** A program reaches a data set through a CICS file of this name. */
  readonly via?: string;
  readonly evidence?: Quote;
}

export interface Quote {
  readonly path: string;
  readonly start_line: number;
  readonly end_line: number;
  readonly quote: string;
}

/** A list is cut to what a page can show quickly. */
export interface Cut<T> {
  readonly items: readonly T[];
  readonly total: number;
}

/** A piece of a file's source is in the script called `name`, and starts at line `first`. */
export interface PieceName {
  readonly name: string;
  readonly first: number;
}

/** This is all that the page of a symbol or a file shows, apart from the source. */
export interface SymbolRecord extends Brief {
  readonly start_line: number;
  readonly end_line: number;
  /** These are the symbols around it, from the outside in, without its file. */
  readonly around: readonly Brief[];
  readonly members: Cut<Brief & { readonly line: number; readonly purpose?: string }>;
  readonly incoming: Cut<Link>;
  readonly outgoing: Cut<Link>;
  readonly purpose?: string;
  readonly evidence?: readonly Quote[];
  readonly rules?: readonly { readonly kind: string; readonly text: string; readonly evidence: Quote }[];
  /** These are the harness's own words on what is left out here. */
  readonly notes: readonly string[];
  /** Only a file has these. */
  readonly file?: { readonly language: string | null; readonly pieces: readonly PieceName[] };
}

/** A name in a line is a reference with this status, or with "defined" a definition. `targets` are indexes of the piece's `ids`. */
export type SourceLink = readonly [line: number, name: string, status: string, targets: readonly number[]];

export interface SourcePiece {
  readonly text: string;
  readonly ids: readonly string[];
  readonly links: readonly SourceLink[];
}

/** This page was rendered when the site was written. */
export interface PageRecord {
  readonly title: string;
  readonly markup: string;
}

/** `words` are a model's, and are searched too. */
export type SearchEntry = readonly [id: string, kind: string, name: string, words?: string];

/** A shard holds the records whose keys fall to it. */
export interface Shard {
  readonly symbols: readonly SymbolRecord[];
  readonly pages: readonly (PageRecord & { readonly key: string })[];
}

/** Each script of data passes its name and its JSON to a function of this name. */
export const RECEIVER = "receiveMapData";

export const SEARCH_INDEX = "search";

/** Returns the name of the script that has a key's record. This is the hash FNV-1a. */
export function nameShard(key: string, shards: number): string {
  let hash = 0x81_1c_9d_c5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01_00_01_93);
  return `records-${(hash >>> 0) % shards}`;
}

const encode = (text: string) => encodeURIComponent(text.toWellFormed()).replaceAll("%2F", "/");

export const linkToSymbol = (id: string) => `#symbol=${encode(id)}`;
export const linkToPage = (key: string) => `#page=${encode(key)}`;
export const linkToFolder = (path: string) => linkToPage(`files/${path}`);
export const linkToChoice = (ids: readonly string[]) => `#${ids.map((id) => `among=${encode(id)}`).join("&")}`;

/** Links to a file's page, at some of its lines. */
export function linkToLines(path: string, start: number, end = start): string {
  return `${linkToSymbol(path.replace(/^\.\//, ""))}&lines=${end > start ? `${start}-${end}` : start}`;
}

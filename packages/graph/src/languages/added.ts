// An add-on's languages have no facts to cache, because what a file means depends on the text of the files that it includes.
// The add-on is given all of its texts together, and resolves their references itself.
import type { GraphReference, MissingMember } from "../query/graph.ts";
import type { Outline, SymbolDefinition } from "../read/definition.ts";

/** A target is a definition, or the path of a file. */
export type Target = SymbolDefinition | string;

/** A link is a reference whose symbols have no ids yet. */
export interface Link extends Omit<GraphReference, "from" | "path" | "to" | "source" | "by"> {
  readonly from: Target;
  readonly to: readonly Target[];
  readonly source?: Target;
}

/** This is a symbol's `storage`, before its groups have ids. */
export interface LinkedStorage {
  size: number;
  occurs?: number;
  readonly within: { readonly of: Target; readonly offset: number }[];
}

export interface LinkedFile extends Outline {
  readonly path: string;
  readonly lines: number;
  /** This says why some references may be missing, unless it is that the parser met errors. */
  readonly reason?: string;
  readonly links: readonly Link[];
}

export interface LinkedFiles {
  readonly files: readonly LinkedFile[];
  readonly storage: ReadonlyMap<Target, LinkedStorage>;
  readonly missing: readonly MissingMember[];
  readonly unused: readonly Target[];
}

export interface AddedSource {
  readonly path: string;
  readonly language: AddedLanguage;
  readonly text: string;
}

export interface AddedLanguage {
  readonly name: string;
  readonly extensions: readonly string[];
  readonly ignore_case: boolean;
  /** Returns whether a file whose name does not tell its language starts as this one does. */
  recognises(start: string): boolean;
  outline(text: string): Outline;
  /** Languages that have the same function here can refer to each other. `paths` has every file of the folder. */
  readonly link: (sources: readonly AddedSource[], paths: readonly string[]) => LinkedFiles;
}

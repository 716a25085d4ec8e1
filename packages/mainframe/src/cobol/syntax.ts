import type { Place } from "../cards.ts";
import type { Entry } from "./entry.ts";
import type { Token } from "./tokens.ts";

/** A node is something that an outline lists. */
export interface Node {
  readonly kind: string;
  readonly name: string;
  /** It ends where the next node of its rank or a lower one starts. */
  readonly rank: number;
  readonly parent: Node | undefined;
  readonly first: Token;
  last: Place;
  /** These are its header, or its whole entry. */
  readonly heading: readonly Token[];
}

/** A statement runs from its verb to the next. Statements do not nest here, since no reference depends on that. */
export interface Statement {
  readonly tokens: readonly Token[];
  /** This is the paragraph, the section or the program around it. */
  readonly holder: Node | undefined;
}

export interface Declaration extends Entry {
  readonly node: Node;
  /** This is the file whose record it is part of. */
  readonly file: Node | undefined;
  /** It lies in the linkage section. */
  readonly isLinked: boolean;
  /** A copybook that could not be expanded stands right after it. */
  hole?: Token;
}

/** A program with no `node` has what stands outside all programs, which is the whole of a copybook. */
export interface Program {
  readonly node?: Node;
  readonly parent?: Program;
  readonly declarations: Declaration[];
  readonly statements: Statement[];
  /** These are the words of SPECIAL-NAMES and the like. */
  readonly settings: Set<string>;
  /** These are its files, SELECT entries, sections and paragraphs. */
  readonly nodes: Node[];
}

export interface Syntax {
  readonly programs: Program[];
  readonly nodes: Node[];
  /** These COPY statements were not expanded. */
  readonly copies: { readonly token: Token; readonly holder: Node | undefined }[];
  /** These runs of tokens were not understood. */
  readonly gaps: (readonly Token[])[];
}

import type { GraphReference, GraphSymbol, ReferenceKind } from "./graph.ts";

export interface TraceOptions {
  /** "in" finds what refers to the symbols, which is the default, and "out" what they refer to. */
  readonly direction?: "in" | "out";
  /** So many references in a row are followed. The default is 1. A macro does not count as a step. */
  readonly depth?: number;
  /** By default all kinds are found, but "out" leaves out moves, and the uses of variables and types. */
  readonly kinds?: readonly ReferenceKind[];
}

/** This is one reference that a trace came to. */
export interface TracedReference {
  readonly reference: GraphReference;
  readonly depth: number;
  readonly from: GraphSymbol;
  readonly to: readonly GraphSymbol[];
  /** A call of an inherited method may run these in its place. */
  readonly overrides: readonly GraphSymbol[];
  /** A move takes its value from this. */
  readonly source?: GraphSymbol;
  /** The reference is to an item that has some of the same bytes as this one. */
  readonly sharesWith?: GraphSymbol;
}

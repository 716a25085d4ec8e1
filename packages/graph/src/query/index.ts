// These work on a graph that has been made. They load no parser.
export { GRAMMARS, NO_LANGUAGE } from "../read/grammars.ts";
export { Graph, GraphFile, GraphReference, GraphSymbol, ReferenceKind } from "./graph.ts";
export { findCallees, orderBottomUp, type CallGroup } from "./bottom-up.ts";
export { isCalled, isRunnable, isSourceFile, passesControl, qualify } from "./kinds.ts";
export { traceReferences } from "./trace.ts";
export type { TracedReference, TraceOptions } from "./trace-types.ts";

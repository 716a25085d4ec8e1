// These work on a graph that has been made. They load no parser.
export { GRAMMARS } from "../read/grammars.ts";
export { Graph, GraphFile, GraphReference, GraphSymbol, ReferenceKind } from "./graph.ts";
export { orderBottomUp, type CallGroup } from "./bottom-up.ts";
export { isCalled, isRunnable, passesControl, qualify } from "./kinds.ts";
export { traceReferences, type TracedReference, type TraceOptions } from "./trace.ts";

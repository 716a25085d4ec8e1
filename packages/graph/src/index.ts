export {
  findTextFault,
  graphFolder,
  graphTexts,
  MOST_SOURCE_MIB,
  NO_LANGUAGE,
  type GraphOptions,
} from "./graph-folder.ts";
export { findLanguage, isManifest, LANGUAGES, outline, readFacts, type Language } from "./languages/index.ts";
export { Graph, GraphFile, GraphReference, GraphSymbol, ReferenceKind } from "./query/graph.ts";
export { LineRange, mergeRanges, Outline, shorten, Span, SymbolDefinition } from "./read/definition.ts";
export type { Facts } from "./read/facts.ts";
export { LineRules, NamedLineRules } from "./read/line-rules.ts";
export { GRAMMARS, type Grammar } from "./read/grammars.ts";
export { locateGrammar, parse } from "./read/parse.ts";
export { resolveGraph, type ReadFile } from "./resolve/resolve-graph.ts";
export { FactsCache, packFacts, unpackFacts } from "./cache.ts";
export { orderBottomUp, type CallGroup } from "./query/bottom-up.ts";
export { isCalled, isRunnable, passesControl, qualify } from "./query/kinds.ts";
export { traceReferences, type TracedReference, type TraceOptions } from "./query/trace.ts";

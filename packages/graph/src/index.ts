export { findTextFault, graphFolder, graphTexts, MOST_SOURCE_MIB, type GraphOptions } from "./graph-folder.ts";
export type {
  AddedLanguage,
  AddedSource,
  Link,
  LinkedFile,
  LinkedFiles,
  LinkedStorage,
  Target,
} from "./languages/added.ts";
export { findLanguage, isAdded, isManifest, LANGUAGES, nameLanguage, outline, readFacts } from "./languages/index.ts";
export { recogniseLanguage, START_LENGTH, type FactLanguage, type Language } from "./languages/index.ts";
export { addTo, memoize } from "./maps.ts";
export { expandTabs, setOf } from "./text.ts";
export { Graph, GraphFile, GraphReference, GraphSymbol, MissingMember, ReferenceKind } from "./query/graph.ts";
export { LineRange, mergeRanges, Outline, shorten, Span, SymbolDefinition } from "./read/definition.ts";
export type { Facts } from "./read/facts.ts";
export { LineRules, NamedLineRules } from "./read/line-rules.ts";
export { GRAMMARS, NO_LANGUAGE, type Grammar } from "./read/grammars.ts";
export { locateGrammar, parse } from "./read/parse.ts";
export { findNearest } from "./resolve/folder.ts";
export { resolveGraph, type ReadFile } from "./resolve/resolve-graph.ts";
export { FactsCache, packFacts, unpackFacts } from "./cache.ts";
export { orderBottomUp, type CallGroup } from "./query/bottom-up.ts";
export { isCalled, isRunnable, isSourceFile, passesControl, qualify } from "./query/kinds.ts";
export { traceReferences } from "./query/trace.ts";
export type { TracedReference, TraceOptions } from "./query/trace-types.ts";

export { codeTools } from "./code-tools.ts";
export { loadLayouts, planFile } from "./records/load-layouts.ts";
export { parseSettings, type CodeToolOptions } from "./settings.ts";
export { readIgnoreRules } from "./structure/gitignore.ts";
export { loadGraph } from "./structure/load-graph.ts";
export { findDefinitions, findGraph, findMatches, type ParserResults } from "./structure/parser-results.ts";

export type { CodeToolOptions } from "./settings.ts";
export { findDefinitions, findMatches, type ParserResults } from "./structure/parser-results.ts";
export { codeTools } from "./code-tools.ts";

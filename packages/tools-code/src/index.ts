export type { CodeToolOptions } from "./settings.ts";
export { findDefinitions, findMatches, type ParserResults } from "./structure/parser-results.ts";
export { codeTools } from "./code-tools.ts";

// Other packages still import these under their earlier names.
export { findDefinitions as definitionsIn, findMatches as matchesIn } from "./structure/parser-results.ts";
export type { ParserResults as Parsed } from "./structure/parser-results.ts";

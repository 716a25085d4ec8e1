export * from "./syntax/index.ts";
export type { CodeToolOptions } from "./settings.ts";
export { definitionsIn, matchesIn, type Parsed } from "./structure/parser-results.ts";
export { codeTools } from "./tools.ts";

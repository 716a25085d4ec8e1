export * from "./syntax/index.ts";
export type { CodeToolOptions } from "./settings.ts";
export { definitionsIn, matchesIn, type Parsed } from "./structure/as-data.ts";
export { codeTools } from "./tools.ts";

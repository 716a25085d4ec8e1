// These functions take text and return data. Nothing here starts a process, or reads any file but its own WebAssembly.
export type { SymbolDefinition, Outline } from "./definition.ts";
export { GRAMMARS, findLanguage, type Grammar, type Language } from "./languages.ts";
export { outline } from "./outline.ts";
export { parse } from "./parse.ts";
export { compilePattern, type PatternMatch } from "./compile-pattern.ts";

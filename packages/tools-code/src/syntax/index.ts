// Text in, data out. Nothing here starts a process, or reads any file but its own WebAssembly.
export type { Definition, Outline } from "./definition.ts";
export { GRAMMARS, languageOf, type Grammar, type Language } from "./languages.ts";
export { outline } from "./outline.ts";
export { parse } from "./parse.ts";
export { compilePattern, type Match } from "./compile-pattern.ts";

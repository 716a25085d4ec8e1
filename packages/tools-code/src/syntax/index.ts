// These functions take text and return data. Nothing here starts a process, or reads any file but its own WebAssembly.
export { outline, type Outline, type SymbolDefinition } from "@ancalagon/graph";
export { compilePattern, type PatternMatch } from "./compile-pattern.ts";

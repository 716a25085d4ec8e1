import { COBOL } from "./cobol.ts";
import type { LineRules } from "./line-rules.ts";

const EXTENSIONS = [
  ["typescript", ["ts", "mts", "cts"]],
  ["tsx", ["tsx"]],
  ["javascript", ["js", "mjs", "cjs", "jsx"]],
  ["python", ["py", "pyi", "pyw"]],
  ["java", ["java"]],
  ["c", ["c"]],
  ["cpp", ["cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "inl"]],
  ["c_sharp", ["cs"]],
  ["go", ["go"]],
  ["rust", ["rs"]],
] as const;

/** These languages have a parser. */
export const GRAMMARS = EXTENSIONS.map(([grammar]) => grammar);
export type Grammar = (typeof GRAMMARS)[number];

/** A language is the name of a parser, or line rules in place of one. */
export type Language = Grammar | LineRules;

/** Finds a file's language by its extension, in any letter case. `rules` come before all that is built in. */
export function findLanguage(fileName: string, rules: readonly LineRules[] = []): Language | undefined {
  const has = (extensions: readonly string[]) =>
    extensions.some((extension) => fileName.toLowerCase().endsWith(extension.toLowerCase().replace(/^\.?/, ".")));
  return [...rules, COBOL].find(({ extensions }) => has(extensions)) ?? EXTENSIONS.find(([, list]) => has(list))?.[0];
}

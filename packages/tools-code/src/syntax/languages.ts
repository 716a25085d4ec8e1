import type { LineRules } from "@ancalagon/contracts";
import { COBOL } from "./cobol.ts";

const EXTENSIONS = {
  typescript: ["ts", "mts", "cts"],
  tsx: ["tsx"],
  javascript: ["js", "mjs", "cjs", "jsx"],
  python: ["py", "pyi", "pyw"],
  java: ["java"],
  c: ["c"],
  cpp: ["cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "inl"],
  c_sharp: ["cs"],
  go: ["go"],
  rust: ["rs"],
};

/** The languages that have a parser. */
export const GRAMMARS = [
  "typescript",
  "tsx",
  "javascript",
  "python",
  "java",
  "c",
  "cpp",
  "c_sharp",
  "go",
  "rust",
] as const;
export type Grammar = (typeof GRAMMARS)[number];

/** A parser's name, or rules in place of one. */
export type Language = Grammar | LineRules;

/** What a file's extension, in any letter case, says that it is. `rules` come before all that is built in. */
export function languageOf(fileName: string, rules: readonly LineRules[] = []): Language | undefined {
  const has = (extensions: readonly string[]) =>
    extensions.some((extension) => fileName.toLowerCase().endsWith(extension.toLowerCase().replace(/^\.?/, ".")));
  return [...rules, COBOL].find(({ extensions }) => has(extensions)) ?? GRAMMARS.find((name) => has(EXTENSIONS[name]));
}

/** These languages have a parser. */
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
  "php",
  "ruby",
  "kotlin",
] as const;
export type Grammar = (typeof GRAMMARS)[number];

export const NO_LANGUAGE = "there is no parser for its language";

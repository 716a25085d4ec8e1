import type { Outline } from "../read/definition.ts";
import type { Facts } from "../read/facts.ts";
import type { LineRules } from "../read/line-rules.ts";
import type { Grammar } from "../read/grammars.ts";
import { readLines } from "../read/read-lines.ts";
import { C_SHARP } from "./c-sharp.ts";
import { defineC } from "./c.ts";
import { COBOL } from "./cobol.ts";
import { CPP, CPP_DIALECT } from "./cpp.ts";
import { GO } from "./go.ts";
import { JAVA } from "./java.ts";
import { JAVASCRIPT } from "./javascript.ts";
import { KOTLIN } from "./kotlin.ts";
import type { LanguageDefinition, ParsedLanguage, Semantics } from "./language.ts";
import { PHP } from "./php.ts";
import { PYTHON } from "./python.ts";
import { RUBY } from "./ruby.ts";
import { RUST } from "./rust.ts";
import { TSX, TYPESCRIPT } from "./typescript.ts";

export const LANGUAGES: Readonly<Record<Grammar, ParsedLanguage>> = {
  typescript: TYPESCRIPT,
  tsx: TSX,
  javascript: JAVASCRIPT,
  python: PYTHON,
  java: JAVA,
  c: defineC(CPP_DIALECT),
  cpp: CPP,
  c_sharp: C_SHARP,
  go: GO,
  rust: RUST,
  php: PHP,
  ruby: RUBY,
  kotlin: KOTLIN,
};

/** A language is the name of a parser, or line rules in place of one. */
export type Language = Grammar | LineRules;

const BY_LINES: Semantics = {};

export function describeLanguage(language: Language): LanguageDefinition {
  if (typeof language === "string") return LANGUAGES[language];
  const { extensions } = language;
  const name = language.name ?? extensions.join(" ");
  return { name, extensions, semantics: BY_LINES, read: async (text) => readLines(text, language) };
}

/** Finds a file's language by its extension, in any letter case. `rules` come before all that is built in. */
export function findLanguage(fileName: string, rules: readonly LineRules[] = []): Language | undefined {
  const name = fileName.toLowerCase();
  const takes = ({ extensions }: { readonly extensions: readonly string[] }) =>
    extensions.some((extension) => name.endsWith(extension.toLowerCase().replace(/^\.?/, ".")));
  return [...rules, COBOL].find(takes) ?? Object.values(LANGUAGES).find(takes)?.name;
}

/** Returns whether a file of this name says where imports lead, as tsconfig.json and go.mod do. */
export function isManifest(fileName: string): boolean {
  return Object.values(LANGUAGES).some(({ semantics }) => semantics.manifests?.test(fileName));
}

/** Returns the facts of one text. It runs in this process, with no limit of time or memory but the caller's. */
export function readFacts(text: string, language: Language): Promise<Facts> {
  return describeLanguage(language).read(text);
}

/** Returns the definitions in `text`, local variables included. It runs as `readFacts` does. */
export async function outline(text: string, language: Language): Promise<Outline> {
  const { definitions, gaps } = await readFacts(text, language);
  return { definitions: [...definitions], gaps: [...gaps] };
}

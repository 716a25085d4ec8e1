import type { Outline } from "../read/definition.ts";
import type { Facts } from "../read/facts.ts";
import type { LineRules } from "../read/line-rules.ts";
import type { Grammar } from "../read/grammars.ts";
import { readLines } from "../read/read-lines.ts";
import type { AddedLanguage } from "./added.ts";
import { C_SHARP } from "./c-sharp.ts";
import { defineC } from "./c.ts";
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

/** A language that has facts is the name of a parser, or line rules in place of one. */
export type FactLanguage = Grammar | LineRules;

/** A user or an add-on brings these. */
export type ExtraLanguage = LineRules | AddedLanguage;

export type Language = Grammar | ExtraLanguage;

/** A file is recognised by so many of its first bytes. */
export const START_LENGTH = 32_000;

export const isAdded = (language: Language): language is AddedLanguage =>
  typeof language === "object" && "link" in language;

export function nameLanguage(language: Language): string {
  return typeof language === "string" ? language : (language.name ?? language.extensions.join(" "));
}

const BY_LINES: Semantics = {};

export function describeLanguage(language: FactLanguage): LanguageDefinition {
  if (typeof language === "string") return LANGUAGES[language];
  const [name, { extensions }] = [nameLanguage(language), language];
  return { name, extensions, semantics: BY_LINES, read: async (text) => readLines(text, language) };
}

/** Finds a file's language by its extension, in any letter case. `extras` come before all that is built in. */
export function findLanguage(fileName: string, extras: readonly ExtraLanguage[] = []): Language | undefined {
  const name = fileName.toLowerCase();
  const takes = ({ extensions }: { readonly extensions: readonly string[] }) =>
    extensions.some((extension) => name.endsWith(extension.toLowerCase().replace(/^\.?/, ".")));
  return extras.find(takes) ?? Object.values(LANGUAGES).find(takes)?.name;
}

/** Finds the language of a file that `findLanguage` does not know, by how its text starts. */
export function recogniseLanguage(text: string, extras: readonly ExtraLanguage[]): AddedLanguage | undefined {
  const start = text.slice(0, START_LENGTH).replaceAll("\r\n", "\n");
  return start.includes("\0") ? undefined : extras.filter(isAdded).find((language) => language.recognises(start));
}

/** Returns whether a file of this name says where imports lead, as tsconfig.json and go.mod do. */
export function isManifest(fileName: string): boolean {
  return Object.values(LANGUAGES).some(({ semantics }) => semantics.manifests?.test(fileName));
}

/** Returns the facts of one text. It runs in this process, with no limit of time or memory but the caller's. */
export function readFacts(text: string, language: FactLanguage): Promise<Facts> {
  return describeLanguage(language).read(text);
}

/** Returns the definitions in `text`, local variables included. It runs as `readFacts` does. */
export async function outline(text: string, language: Language): Promise<Outline> {
  if (isAdded(language)) return language.outline(text);
  const { definitions, gaps } = await readFacts(text, language);
  return { definitions: [...definitions], gaps: [...gaps] };
}

import type { Skipped, Where } from "@ancalagon/tools";
import { ANSWERS } from "../helper-jobs.ts";
import { settingsOf, type CodeToolOptions } from "../settings.ts";
import type { Definition } from "../syntax/definition.ts";
import type { Match } from "../syntax/compile-pattern.ts";
import { inquire, type Findings, type Reach } from "./parse-files.ts";

/** What the parsers found in some files, whatever their line endings, and the files where they may have missed something. */
export interface Parsed<T> {
  readonly found: (T & { readonly path: string })[];
  readonly failures: Skipped[];
}

const withPlainEndings = (text: string) => text.replaceAll("\r\n", "\n");

/** `read` gives what one file's answer holds, and why that may not be all. */
function gather<A, T>(findings: Findings<A>, read: (answer: A) => { items: T[]; why?: string }): Parsed<T> {
  const files = findings.answers.map(({ file, answer }) => ({ path: file.shown, ...read(answer) }));
  return {
    found: files.flatMap(({ path, items }) => items.map((item) => ({ path, ...item }))),
    failures: [
      ...findings.unparsed,
      ...findings.misread.map(({ path, encoding }) => ({ path, why: `it is not valid ${encoding}` })),
      ...findings.foreign.map(({ shown }) => ({ path: shown, why: "there is no parser for its language" })),
      ...files.flatMap(({ path, why }) => (why === undefined ? [] : { path, why })),
    ],
  };
}

/** The `outline` tool for programs: every definition in many files, but for local variables. */
export async function definitionsIn(
  reach: Reach,
  where: Where,
  options?: CodeToolOptions,
): Promise<Parsed<Definition>> {
  const findings = await inquire(reach, settingsOf(options), {
    ...where,
    answer: ANSWERS.outline,
    takes: (language) => language,
    mayHold: () => true,
    jobFor: (text, language) => ({ kind: "outline", text: withPlainEndings(text), language }),
  });
  return gather(findings, ({ definitions, hasErrors }) => ({
    items: definitions.filter(({ isLocal }) => !isLocal),
    why: hasErrors ? "the parser met syntax errors" : undefined,
  }));
}

/** The `structural_search` tool for programs. */
export async function matchesIn(
  reach: Reach,
  { pattern, ...where }: Where & { readonly pattern: string },
  options?: CodeToolOptions,
): Promise<Parsed<Match>> {
  const findings = await inquire(reach, settingsOf(options), {
    ...where,
    answer: ANSWERS.search,
    takes: (language) => (typeof language === "string" ? language : undefined),
    mayHold: () => true,
    jobFor: (text, language) => ({ kind: "search", text: withPlainEndings(text), language, pattern }),
  });
  return gather(findings, (matches) => ({
    items: matches ?? [],
    why: matches ? undefined : "the pattern is not one whole expression, statement or definition in its language",
  }));
}

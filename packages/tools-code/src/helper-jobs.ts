import { GRAMMARS, isAdded, Outline, type Language, type LineRules } from "@ancalagon/graph";
import * as v from "valibot";
import { SearchResult } from "./syntax/compile-pattern.ts";

const FactLanguage = v.union([v.picklist(GRAMMARS), v.custom<LineRules>((rules) => typeof rules === "object")]);

const Source = { text: v.string(), language: v.union([v.object({ added: v.string() }), FactLanguage]) };

/** An add-on's language is made of functions, so only its name goes to the helper. */
export const packLanguage = (language: Language) => (isAdded(language) ? { added: language.name } : language);

const CsvOptions = v.object({
  table: v.string(),
  header: v.optional(v.boolean()),
  skip_lines: v.optional(v.array(v.number())),
  text_columns: v.optional(v.array(v.string())),
});
export type CsvOptions = v.InferOutput<typeof CsvOptions>;

/** `path` is a copy, which the job may change. The `hidden` tables are dropped from it. */
const SqlJob = v.object({
  kind: v.literal("sql"),
  path: v.string(),
  sql: v.string(),
  csv: v.optional(CsvOptions),
  hidden: v.array(v.string()),
});
export type SqlJob = v.InferOutput<typeof SqlJob>;

/** `text` is the result, or else why there is none. */
const SqlAnswer = v.object({ isDone: v.boolean(), text: v.string() });
export type SqlAnswer = v.InferOutput<typeof SqlAnswer>;

/** A job is one piece of work for the helper process, which answers each with a line of JSON. */
export const HelperJob = v.variant("kind", [
  /** If `name` is set, only the definitions that are so called, in any letter case, come back. */
  v.object({ kind: v.literal("outline"), ...Source, name: v.optional(v.string()) }),
  v.object({ kind: v.literal("facts"), text: v.string(), language: FactLanguage }),
  /** If `isBrief` is set, the text of each match is cut to one short line. */
  v.object({ kind: v.literal("search"), ...Source, pattern: v.string(), isBrief: v.optional(v.boolean()) }),
  v.object({ kind: v.literal("jq"), text: v.string(), filter: v.string(), flags: v.array(v.string()) }),
  SqlJob,
  v.object({ kind: v.literal("tables"), path: v.string() }),
]);
export type HelperJob = v.InferOutput<typeof HelperJob>;

/** Each kind of job has its own answer. A search gives null if its pattern is not code in that language. */
export const ANSWERS = {
  outline: Outline,
  /** These are packed, and then written in Base64. */
  facts: v.string(),
  search: v.nullable(SearchResult),
  sql: SqlAnswer,
  tables: v.array(v.string()),
  jq: v.object({ output: v.string(), error: v.optional(v.string()) }),
};

import * as v from "valibot";
import { PatternMatch } from "./syntax/compile-pattern.ts";
import { Outline } from "./syntax/definition.ts";
import { GRAMMARS } from "./syntax/languages.ts";
import type { LineRules } from "./syntax/line-rules.ts";

const Source = {
  text: v.string(),
  language: v.union([v.picklist(GRAMMARS), v.custom<LineRules>((rules) => typeof rules === "object")]),
};

/** A job is one piece of work for the helper process, which answers each with a line of JSON. */
export const HelperJob = v.variant("kind", [
  /** If `name` is set, only the definitions that are so called, in any letter case, come back. */
  v.object({ kind: v.literal("outline"), ...Source, name: v.optional(v.string()) }),
  /** If `isBrief` is set, the text of each match is cut to one short line. */
  v.object({ kind: v.literal("search"), ...Source, pattern: v.string(), isBrief: v.optional(v.boolean()) }),
  v.object({ kind: v.literal("jq"), text: v.string(), filter: v.string(), flags: v.array(v.string()) }),
]);
export type HelperJob = v.InferOutput<typeof HelperJob>;

/** Each kind of job has its own answer. A search gives null if its pattern is not code in that language. */
export const ANSWERS = {
  outline: Outline,
  search: v.nullable(v.array(PatternMatch)),
  jq: v.object({ output: v.string(), error: v.optional(v.string()) }),
};

import type { LineRules } from "@ancalagon/contracts";
import * as v from "valibot";
import { Outline } from "./syntax/definition.ts";
import { GRAMMARS } from "./syntax/languages.ts";
import { Match } from "./syntax/compile-pattern.ts";

const Grammar = v.picklist(GRAMMARS);
const Rules = v.custom<LineRules>((rules) => typeof rules === "object");

/** One piece of work for the helper process, which answers each with a line of JSON. */
export const Job = v.variant("kind", [
  /** With `name`, only definitions that are so called, in any letter case. */
  v.object({
    kind: v.literal("outline"),
    text: v.string(),
    language: v.union([Grammar, Rules]),
    name: v.optional(v.string()),
  }),
  /** With `isBrief`, the text of each match is cut to one short line. */
  v.object({
    kind: v.literal("search"),
    text: v.string(),
    language: Grammar,
    pattern: v.string(),
    isBrief: v.optional(v.boolean()),
  }),
  v.object({ kind: v.literal("jq"), text: v.string(), filter: v.string(), flags: v.array(v.string()) }),
]);
export type Job = v.InferOutput<typeof Job>;

/** The answer to each kind of job. A search gives null when its pattern is not code in that language. */
export const ANSWERS = {
  outline: Outline,
  search: v.nullable(v.array(Match)),
  jq: v.object({ output: v.string(), error: v.optional(v.string()) }),
};

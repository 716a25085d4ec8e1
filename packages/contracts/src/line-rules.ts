import * as v from "valibot";
import { Ordinal } from "./contract.ts";

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

const Pattern = v.pipe(v.string(), v.check(compiles, "must be a JavaScript regular expression"));

/** A `[line_rules.<language>]` table: how to find definitions in a language that has no parser. */
export const LineRules = v.strictObject({
  extensions: v.array(v.pipe(v.string(), v.regex(/^\.?[\w+$#@-]+$/, 'must be an extension, such as ".jcl"'))),
  /** The first and last column that hold code. Patterns see only these. */
  columns: v.optional(v.strictTuple([Ordinal, Ordinal])),
  /** Lines that match are passed over. */
  comment: v.optional(Pattern),
  /** For patterns, and for names that are looked up. */
  ignore_case: v.optional(v.boolean(), false),
  symbols: v.array(
    v.strictObject({
      kind: v.string(),
      pattern: v.pipe(Pattern, v.includes("(?<name>", "must have a group (?<name>…)")),
      /** A definition ends where the next one of its level or a lower one starts. A group (?<level>…) is added. */
      level: v.optional(Ordinal, 1),
    }),
  ),
});
export type LineRules = v.InferOutput<typeof LineRules>;

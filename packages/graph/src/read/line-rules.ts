import { described, Ordinal } from "@ancalagon/contracts";
import * as v from "valibot";
import { ReferenceKind } from "../query/graph.ts";

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

const Pattern = v.pipe(v.string(), v.check(compiles, "must be a JavaScript regular expression"));
const Extension = v.pipe(v.string(), v.regex(/^\.?[\w+$#@-]+$/, 'must be an extension, such as ".jcl"'));
const Columns = v.strictTuple([Ordinal, Ordinal]);

const NamingPattern = described(
  "A JavaScript regular expression with a group (?<name>…).",
  v.pipe(Pattern, v.includes("(?<name>", "must have a group (?<name>…)")),
);

const SymbolRule = v.strictObject({
  kind: described("What such a definition is called in an outline.", v.string()),
  pattern: NamingPattern,
  level: described(
    "A definition ends where the next of its level or a lower one starts. A group (?<level>…) is added to this.",
    v.optional(Ordinal, 1),
  ),
});

const ReferenceRule = v.strictObject({
  kind: described("What the line does with the name.", v.optional(ReferenceKind, "call")),
  pattern: NamingPattern,
  to: described(
    'The kinds of symbol that the name can be, such as "program" or "file".',
    v.optional(v.array(v.string())),
  ),
});

/** A `[line_rules.<language>]` table: how to find definitions and references in a language that has no parser. */
export const LineRules = v.strictObject({
  extensions: described('The files that the rules are for, such as ".jcl".', v.array(Extension)),
  columns: described("The first and last column of code. Patterns see only these.", v.optional(Columns)),
  comment: described("Lines that match this are passed over.", v.optional(Pattern)),
  ignore_case: described("Applies to patterns, and to names that are looked up.", v.optional(v.boolean(), false)),
  symbols: described("One rule for each kind of definition.", v.array(SymbolRule)),
  references: described("One rule for each way to refer to a symbol.", v.optional(v.array(ReferenceRule))),
});

/** In a config, the table's key is the language's name. */
export const NamedLineRules = v.strictObject({ ...LineRules.entries, name: v.optional(v.string()) });
export type LineRules = v.InferOutput<typeof NamedLineRules>;

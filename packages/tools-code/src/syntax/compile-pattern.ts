import { LANGUAGES, LineRange, locateGrammar, mergeRanges, parse, Span, type Grammar } from "@ancalagon/graph";
import type { SgNode } from "@ast-grep/wasm";
import * as v from "valibot";
import type { Node } from "web-tree-sitter";

/** A match is a piece of code that has a pattern's shape. */
export const PatternMatch = v.object({ ...Span.entries, text: v.string() });
export type PatternMatch = v.InferOutput<typeof PatternMatch>;

/** A search may have missed matches in the `gaps`, which are listed only for a text that has all the pattern's words. */
export const SearchResult = v.object({ matches: v.array(PatternMatch), gaps: v.array(LineRange) });
export type SearchResult = v.InferOutput<typeof SearchResult>;

/** Returns the names and keywords that any match of a pattern has. */
export const listWords = (pattern: string): string[] => pattern.replaceAll(/\$+[A-Z_\d]*/g, " ").match(/\w+/g) ?? [];

/** Returns what stands for a wildcard's "$" while a pattern is parsed, because most languages allow none in a name. */
const chooseExpando = (grammar: Grammar) => (/^(javascript|typescript|tsx)$/.test(grammar) ? "$" : "µ");

/** Allows only the errors that a wildcard for statements causes: it is no statement, and has no semicolon. */
function isSound(root: Node): boolean {
  const errors = root.descendantsOfType("ERROR");
  return errors.every(({ text }) => /^[$µ]+\w*$/.test(text)) && !/\(MISSING (?!";")/.test(root.toString());
}

/** Returns the ast-grep rule for a node of `context`. */
type Describe = (node: Node, context: string) => object;

const describeWhole: Describe = ({ type }, context) => ({ pattern: { context, selector: type } });

/** Describes a function by all its parts but its body. */
const describeHeading: Describe = (node, context) => {
  const parts = node.namedChildren.slice(0, -1).map((part, index) => {
    const rule = /^µ\w+$/.test(part.text) ? { pattern: part.text.replace("µ", "$") } : describeWhole(part, context);
    return { has: { ...rule, field: node.fieldNameForNamedChild(index) ?? undefined } };
  });
  return node.type === "function_definition" ? { kind: node.type, all: parts } : describeWhole(node, context);
};

/** C++ takes these braces for a variable's value when they follow a function's heading. */
const ANY_BODY = /\{\s*\$\$\$\w*\s*\}$/;

/** Returns the rule for `pattern` in one context, if it is one whole piece of code there. */
async function makeRules(template: string, pattern: string, grammar: Grammar, describe: Describe) {
  const [before = "", after = ""] = template.split("§");
  const context = before + pattern + after;
  const tree = await parse(
    context.replaceAll(/\$+(?=[A-Z_])|\$\$\$/g, (signs) => chooseExpando(grammar).repeat(signs.length)),
    grammar,
  );
  const node = tree.rootNode.namedDescendantForIndex(before.length, before.length + pattern.length - 1);
  const whole = node && tree.rootNode.descendantsOfType(node.type)[0];
  const fits = whole?.parent && whole.startIndex === before.length && whole.text.length === pattern.length;
  const rules = isSound(tree.rootNode) && fits ? [describe(whole, context)] : [];
  tree.delete();
  return rules;
}

function readMatch(node: SgNode): PatternMatch {
  const { start, end } = node.range();
  return { start_line: start.line + 1, end_line: end.line + 1, column: start.column + 1, text: node.text() };
}

/**
 * Returns a search for an ast-grep pattern, which is code in which `$X` stands for any one node and `$$$` for any
 * number of them. Returns undefined if the pattern is not one whole piece of code in that language.
 */
export async function compilePattern(pattern: string, grammar: Grammar) {
  const any: unknown[] = [];
  const code = pattern.trim();
  for (const template of LANGUAGES[grammar].contexts) {
    any.push(...(await makeRules(template, code, grammar, describeWhole)));
    if (grammar === "cpp" && ANY_BODY.test(code))
      any.push(...(await makeRules(template, code.replace(ANY_BODY, "{}"), grammar, describeHeading)));
  }
  if (any.length === 0) return undefined;
  const grep = await import("@ast-grep/wasm");
  await grep.initializeTreeSitter();
  await grep.registerDynamicLanguage({
    [grammar]: { libraryPath: locateGrammar(grammar), expandoChar: chooseExpando(grammar) },
  });
  const words = listWords(pattern);
  const hasWords = (text: string) => words.every((word) => text.includes(word));
  return (text: string): SearchResult => {
    const root = grep.parse(grammar, text);
    const findAll = (rule: object) => root.root().findAll({ rule }).map(readMatch);
    const matches = findAll({ any });
    const errors = hasWords(text) ? findAll({ kind: "ERROR" }) : [];
    // The parser takes a macro's body for plain text, so no pattern matches there.
    const bodies = (grammar === "c" || grammar === "cpp") && words.length > 0 ? findAll({ kind: "preproc_arg" }) : [];
    const gaps = mergeRanges([
      ...errors,
      ...bodies.filter((body) => words.every((word) => body.text.split(/\W+/).includes(word))),
    ]);
    // The binding leaves its tree in WebAssembly's memory.
    v.parse(v.object({ delete: v.function() }), root.getInnerTree()).delete.call(root.getInnerTree());
    return { matches, gaps };
  };
}

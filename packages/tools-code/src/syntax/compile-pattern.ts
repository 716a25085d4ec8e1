import type { SgNode } from "@ast-grep/wasm";
import * as v from "valibot";
import type { Node } from "web-tree-sitter";
import { Span } from "./definition.ts";
import type { Grammar } from "./languages.ts";
import { grammarFile, parse } from "./parse.ts";

/** A piece of code that has a pattern's shape. */
export const Match = v.object({ ...Span.entries, text: v.string() });
export type Match = v.InferOutput<typeof Match>;

/** Clauses, which cannot stand alone. Without these, `catch (e) {}` would pass for a method and match nothing. */
const CLAUSES = ["try {} §", "if (x) {} §", "switch (x) { § }"];
const SCRIPT = ["§", "class C { § }", "({ § })", ...CLAUSES];
const STATEMENTS = ["§", "§;", "void f() { § }", "void f() { §; }"];
const MEMBERS = [
  "§",
  "class C { § }",
  "class C { void f() { § } }",
  "class C { void f() { §; } }",
  "class C { int x = §; }",
  ...CLAUSES.map((clause) => `class C { void f() { ${clause} } }`),
];

/** Places where a piece of code may stand. Alone, `f(x)` is a type to C and a conversion to Go, so each is tried. */
const SETTINGS: Readonly<Record<Grammar, readonly string[]>> = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  tsx: SCRIPT,
  python: ["§", "try: pass\n§"],
  java: MEMBERS,
  c_sharp: MEMBERS,
  c: [...STATEMENTS, "int x = §;"],
  cpp: [...STATEMENTS, "int x = §;", "class C { § };", "void f() { try {} § }"],
  go: ["§\n", "func f() { § }", "func f() { defer § }"],
  rust: ["§", "fn f() { § }"],
};

/** What stands for the "$" of a wildcard while a pattern is parsed, because most languages allow no "$" in a name. */
const expandoOf = (grammar: Grammar) => (SETTINGS[grammar] === SCRIPT ? "$" : "µ");

/** A wildcard that stands for statements is no statement to the parser, and has no semicolon. Nothing else may be amiss. */
function isSound(root: Node): boolean {
  const errors = root.descendantsOfType("ERROR");
  return errors.every(({ text }) => /^[$µ]+\w*$/.test(text)) && !/\(MISSING (?!";")/.test(root.toString());
}

/** The rule for `pattern` in one setting, if it is one whole piece of code there. */
async function ruleIn(setting: string, pattern: string, grammar: Grammar) {
  const [before = "", after = ""] = setting.split("§");
  const context = before + pattern + after;
  const tree = await parse(
    context.replaceAll(/\$+(?=[A-Z_])|\$\$\$/g, (signs) => expandoOf(grammar).repeat(signs.length)),
    grammar,
  );
  const node = tree.rootNode.namedDescendantForIndex(before.length, before.length + pattern.length - 1);
  const whole = node && tree.rootNode.descendantsOfType(node.type)[0];
  const fits = whole?.parent && whole.startIndex === before.length && whole.text.length === pattern.length;
  const rules = isSound(tree.rootNode) && fits ? [{ pattern: { context, selector: whole.type } }] : [];
  tree.delete();
  return rules;
}

function matchOf(node: SgNode): Match {
  const { start, end } = node.range();
  return {
    start_line: start.line + 1,
    end_line: end.line + 1,
    column: start.column + 1,
    text: node.text(),
  };
}

/**
 * A search for an ast-grep pattern: code in which `$X` stands for any one node and `$$$` for any number of them.
 * Undefined when the pattern is not one whole piece of code in that language.
 */
export async function compilePattern(
  pattern: string,
  grammar: Grammar,
): Promise<((text: string) => Match[]) | undefined> {
  const any: unknown[] = [];
  for (const setting of SETTINGS[grammar]) any.push(...(await ruleIn(setting, pattern.trim(), grammar)));
  if (any.length === 0) return undefined;
  const grep = await import("@ast-grep/wasm");
  await grep.initializeTreeSitter();
  await grep.registerDynamicLanguage({
    [grammar]: { libraryPath: grammarFile(grammar), expandoChar: expandoOf(grammar) },
  });
  return (text) => {
    const root = grep.parse(grammar, text);
    const matches = root.root().findAll({ rule: { any } }).map(matchOf);
    // The binding leaves its tree in WebAssembly's memory.
    v.parse(v.object({ delete: v.function() }), root.getInnerTree()).delete.call(root.getInnerTree());
    return matches;
  };
}

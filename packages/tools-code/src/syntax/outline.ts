import type { Node } from "web-tree-sitter";
import { definitionsByLines } from "./outline-by-lines.ts";
import { brief, type Definition, type Outline } from "./definition.ts";
import type { Language } from "./languages.ts";
import { namedBy, NODE_RULES, type NodeRules } from "./node-rules.ts";
import { withImplicitInts, withoutObstacles } from "./old-c.ts";
import { parse } from "./parse.ts";

const SIGNATURE_LENGTH = 120;

/** Nodes that hold statements. A variable inside one is local, whether or not the function has a name. */
const BODIES = ["statement_block", "compound_statement", "function_definition", "statement_list"];

interface Enclosing {
  readonly end: number;
  readonly path: readonly string[];
  readonly depth: number;
  readonly isBody: boolean;
}

const TOP: Enclosing = { end: Infinity, path: [], depth: 0, isBody: false };

function signatureOf(text: string, node: Node, name: Node): string {
  const from = Math.max(node.startIndex, name.startIndex - Math.min(name.startPosition.column, SIGNATURE_LENGTH / 2));
  const [line = ""] = text.slice(from, Math.min(node.endIndex, from + SIGNATURE_LENGTH * 2)).split("\n");
  return brief(line, SIGNATURE_LENGTH);
}

function spanOf({ startPosition: start, endPosition: end }: Node) {
  // A C macro's node takes in its line ending.
  return { start_line: start.row + 1, end_line: end.column === 0 ? end.row : end.row + 1, column: start.column + 1 };
}

function definitionsAt(text: string, node: Node, rules: NodeRules, outer: Enclosing): Definition[] {
  return namedBy(rules, node).flatMap(({ kind, name, owner }) => {
    if (!name || name.isMissing) return [];
    return {
      ...spanOf(node),
      name: brief(name.text.replaceAll(/^["']|["']$/g, ""), 200),
      kind,
      scope: [...outer.path, ...(owner ? owner.split(".") : [])],
      depth: outer.depth,
      signature: signatureOf(text, node, name),
      isLocal: kind === "variable" && outer.isBody,
    };
  });
}

/** A TypeScript namespace has a block of statements too, and what it holds is not local. */
const isBody = (node: Node, outer: Enclosing, namespaceEnds: ReadonlySet<number>) =>
  outer.isBody || (BODIES.includes(node.type) && !namespaceEnds.has(node.endIndex));

function definitionsIn(text: string, root: Node, rules: NodeRules): Definition[] {
  const definitions: Definition[] = [];
  const open: Enclosing[] = [];
  const namespaceEnds = new Set<number>();
  for (const node of root.descendantsOfType([...new Set([...Object.keys(rules), ...BODIES])])) {
    while ((open.at(-1) ?? TOP).end <= node.startIndex) open.pop();
    const outer = open.at(-1) ?? TOP;
    // In `x = function x() {}` both nodes give the one name.
    const found = definitionsAt(text, node, rules, outer).filter(
      ({ name }) => !(name === outer.path.at(-1) && node.endIndex === outer.end),
    );
    definitions.push(...found);
    const [own] = found;
    if (own?.kind === "namespace") namespaceEnds.add(node.endIndex);
    const place = own ? { path: [...own.scope, own.name], depth: outer.depth + 1 } : outer;
    // C#'s `namespace X;` holds the rest of its file.
    const end = node.type === "file_scoped_namespace_declaration" ? Infinity : node.endIndex;
    open.push({ ...place, end, isBody: isBody(node, outer, namespaceEnds) });
  }
  return definitions;
}

/** The definitions in `text`. It runs in this process, with no limit of time or memory but the caller's. */
export async function outline(text: string, language: Language): Promise<Outline> {
  if (typeof language !== "string") {
    const definitions = definitionsByLines(text, language);
    // Line rules know no errors, but to find nothing at all is the mark of another layout.
    return { definitions, hasErrors: definitions.length === 0 && text.trim() !== "" };
  }
  const source = language === "c" ? withImplicitInts(text) : text;
  const tree = await parse(["c", "cpp"].includes(language) ? withoutObstacles(source) : source, language);
  try {
    return {
      definitions: definitionsIn(source, tree.rootNode, NODE_RULES[language]),
      hasErrors: tree.rootNode.hasError,
    };
  } finally {
    tree.delete();
  }
}

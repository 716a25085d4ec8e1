import type { Node } from "web-tree-sitter";
import { shorten, type Outline, type SymbolDefinition } from "./definition.ts";
import type { Language } from "./languages.ts";
import { NODE_RULES, readNode, type NodeRules } from "./node-rules.ts";
import { addImplicitInts, blankObstacles } from "./old-c.ts";
import { outlineByLines } from "./outline-by-lines.ts";
import { parse } from "./parse.ts";

const SIGNATURE_LENGTH = 120;

/** These nodes hold statements. A variable inside one is local, whether or not the function has a name. */
const BODIES = ["statement_block", "compound_statement", "function_definition", "statement_list"];

interface Enclosing {
  readonly end: number;
  readonly path: readonly string[];
  readonly depth: number;
  readonly isBody: boolean;
}

const TOP: Enclosing = { end: Infinity, path: [], depth: 0, isBody: false };

function cutSignature(text: string, node: Node, name: Node): string {
  const from = Math.max(node.startIndex, name.startIndex - Math.min(name.startPosition.column, SIGNATURE_LENGTH / 2));
  const [line = ""] = text.slice(from, Math.min(node.endIndex, from + SIGNATURE_LENGTH * 2)).split("\n");
  return shorten(line, SIGNATURE_LENGTH);
}

function measureSpan({ startPosition: start, endPosition: end }: Node) {
  // A C macro's node takes in its line ending.
  return { start_line: start.row + 1, end_line: end.column === 0 ? end.row : end.row + 1, column: start.column + 1 };
}

function readDefinitions(text: string, node: Node, rules: NodeRules, outer: Enclosing): SymbolDefinition[] {
  return readNode(rules, node).flatMap(({ kind, name, owner }) => {
    if (!name || name.isMissing) return [];
    return {
      ...measureSpan(node),
      name: shorten(name.text.replaceAll(/^["']|["']$/g, ""), 200),
      kind,
      scope: [...outer.path, ...(owner ? owner.split(".") : [])],
      depth: outer.depth,
      signature: cutSignature(text, node, name),
      isLocal: kind === "variable" && outer.isBody,
    };
  });
}

/** A TypeScript namespace has a block of statements too, and what it holds is not local. */
const isBody = (node: Node, outer: Enclosing, namespaceEnds: ReadonlySet<number>) =>
  outer.isBody || (BODIES.includes(node.type) && !namespaceEnds.has(node.endIndex));

function walkTree(text: string, root: Node, rules: NodeRules): SymbolDefinition[] {
  const definitions: SymbolDefinition[] = [];
  const open: Enclosing[] = [];
  const namespaceEnds = new Set<number>();
  for (const node of root.descendantsOfType([...new Set([...Object.keys(rules), ...BODIES])])) {
    while ((open.at(-1) ?? TOP).end <= node.startIndex) open.pop();
    const outer = open.at(-1) ?? TOP;
    // In `x = function x() {}` both nodes give the one name.
    const found = readDefinitions(text, node, rules, outer).filter(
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

/** Returns the definitions in `text`. It runs in this process, with no limit of time or memory but the caller's. */
export async function outline(text: string, language: Language): Promise<Outline> {
  if (typeof language !== "string") {
    const definitions = outlineByLines(text, language);
    // Line rules know no errors, but if they find nothing at all, the file probably has another layout.
    return { definitions, hasErrors: definitions.length === 0 && text.trim() !== "" };
  }
  const source = language === "c" ? addImplicitInts(text) : text;
  const tree = await parse(["c", "cpp"].includes(language) ? blankObstacles(source) : source, language);
  try {
    const { rootNode } = tree;
    return { definitions: walkTree(source, rootNode, NODE_RULES[language]), hasErrors: rootNode.hasError };
  } finally {
    tree.delete();
  }
}

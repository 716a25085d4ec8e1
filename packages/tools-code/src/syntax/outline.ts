import type { Node } from "web-tree-sitter";
import { definitionsByLines } from "./by-lines.ts";
import { brief, type Definition, type Outline } from "./definition.ts";
import type { Language } from "./languages.ts";
import { namedBy, NODE_RULES, type NodeRules } from "./node-rules.ts";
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
    open.push({ ...place, end: node.endIndex, isBody: isBody(node, outer, namespaceEnds) });
  }
  return definitions;
}

/** The C grammar takes a K&R function that returns a pointer for a prototype. Blanking its stars moves nothing. */
function withoutReturnedPointers(text: string): string {
  const start = /^(?:\w[\w \t]{0,100})?\*+(?=\s*\w+\s*\([\w\s,]+\)\s*[\w/])/gm;
  return text.replaceAll(start, (type) => type.replaceAll("*", " "));
}

/** The definitions in `text`. It runs in this process, with no limit of time or memory but the caller's. */
export async function outline(text: string, language: Language): Promise<Outline> {
  if (typeof language !== "string") {
    const definitions = definitionsByLines(text, language);
    // Line rules know no errors, but to find nothing at all is the mark of another layout.
    return { definitions, hasErrors: definitions.length === 0 && text.trim() !== "" };
  }
  const tree = await parse(language === "c" ? withoutReturnedPointers(text) : text, language);
  try {
    return { definitions: definitionsIn(text, tree.rootNode, NODE_RULES[language]), hasErrors: tree.rootNode.hasError };
  } finally {
    tree.delete();
  }
}

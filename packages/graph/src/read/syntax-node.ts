import type { Node, Tree } from "web-tree-sitter";
import type { LineRange } from "./definition.ts";
import type { Grammar } from "./grammars.ts";
import { parse } from "./parse.ts";
import { SourceText } from "./source-text.ts";

const NO_CHILDREN: SyntaxNode[] = [];

/** This is a plain copy of a tree-sitter node. Each look at the original is a call into WebAssembly, which is far slower. */
export class SyntaxNode {
  readonly source: SourceText;
  readonly type: string;
  /** This names the field of its parent that it fills. */
  role: string | undefined;
  /** This is false for a keyword or punctuation. */
  isNamed = true;
  readonly start: number;
  readonly end: number;
  /** These are all its children but comments. */
  parts = NO_CHILDREN;

  constructor(source: SourceText, type: string, start: number, end: number) {
    this.source = source;
    this.type = type;
    this.start = start;
    this.end = end;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.findLine(this.start);
  }

  get lastLine(): number {
    return this.source.findLine(Math.max(this.start, this.end - 1));
  }

  get column(): number {
    return this.start - this.source.findStart(this.line) + 1;
  }

  /** These are its children without keywords and punctuation. */
  get children(): SyntaxNode[] {
    return this.parts.filter((part) => part.isNamed);
  }

  field(role: string): SyntaxNode | undefined {
    return this.parts.find((part) => part.role === role);
  }

  fields(role: string): SyntaxNode[] {
    return this.parts.filter((part) => part.role === role && part.isNamed);
  }

  /** Returns its children that fill none of these fields. */
  except(...roles: string[]): SyntaxNode[] {
    return this.parts.filter((part) => part.isNamed && !(part.role && roles.includes(part.role)));
  }

  /** Returns its first child of one of these types, which may be a keyword. */
  child(...types: string[]): SyntaxNode | undefined {
    return this.parts.find((part) => types.includes(part.type));
  }

  /** Returns the first node of a type at or below this one. */
  find(type: string): SyntaxNode | undefined {
    const waiting: SyntaxNode[] = [this];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node.type === type) return node;
      for (const part of node.parts.toReversed()) waiting.push(part);
    }
    return undefined;
  }
}

function copyTree(tree: Tree, source: SourceText): SyntaxNode {
  const cursor = tree.walk();
  const { language } = tree;
  const kinds = new Map<number, { type: string; isNamed: boolean; isComment: boolean }>();

  function copyInto(parent: SyntaxNode): SyntaxNode {
    const id = cursor.nodeTypeId;
    let kind = kinds.get(id);
    if (!kind) {
      const type = cursor.nodeType;
      kind = { type, isNamed: cursor.nodeIsNamed, isComment: type.endsWith("comment") };
      kinds.set(id, kind);
    }
    const node = new SyntaxNode(source, kind.type, cursor.startIndex, cursor.endIndex);
    node.isNamed = kind.isNamed;
    node.role = language.fields[cursor.currentFieldId] ?? undefined;
    // A node with no text is one that the parser made up, to get past an error.
    if (kind.isComment || node.start === node.end) return node;
    if (parent.parts === NO_CHILDREN) parent.parts = [];
    parent.parts.push(node);
    return node;
  }

  const root = new SyntaxNode(source, cursor.nodeType, 0, source.text.length);
  const parents: SyntaxNode[] = [];
  for (let node = root; ; node = copyInto(parents.at(-1) ?? root)) {
    if (node.isNamed && cursor.gotoFirstChild()) parents.push(node);
    else while (parents.length > 0 && !cursor.gotoNextSibling() && cursor.gotoParent()) parents.pop();
    if (parents.length === 0) break;
  }
  cursor.delete();
  return root;
}

function findErrors(root: Node): LineRange[] {
  const errors: LineRange[] = [];
  const waiting = root.hasError ? [root] : [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const { startPosition: start, endPosition: end } = node;
    const lastRow = end.column === 0 ? Math.max(start.row, end.row - 1) : end.row;
    if (node.isError || node.isMissing) errors.push({ start_line: start.row + 1, end_line: lastRow + 1 });
    else for (const child of node.children) if (child.hasError) waiting.push(child);
  }
  return errors;
}

/** Parses `text`, and returns its tree with the lines that the parser did not understand. */
export async function parseSyntax(text: string, grammar: Grammar): Promise<{ root: SyntaxNode; errors: LineRange[] }> {
  const tree = await parse(text, grammar);
  try {
    return { root: copyTree(tree, new SourceText(text)), errors: findErrors(tree.rootNode) };
  } finally {
    tree.delete();
  }
}

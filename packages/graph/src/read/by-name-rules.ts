// These rules serve the languages whose references are matched by name alone.
import type { ReferenceKind } from "../query/graph.ts";
import { declareFunction, declareType, declareVariable, readName } from "./declare.ts";
import type { NamesakeTerm } from "./facts.ts";
import type { Reader, Rule } from "./reader.ts";
import type { SyntaxNode } from "./syntax-node.ts";

type FindName = (node: SyntaxNode) => SyntaxNode | undefined;

const byField: FindName = (node) => node.field("name");

/** Returns a function that records a reference to any symbol of one of these kinds, which spaces separate. */
export function referByName(kinds: string, ignoresCase = false) {
  const term: NamesakeTerm = { kind: "namesake", reach: "language", kinds: kinds.split(" "), ignoresCase };
  return (r: Reader, kind: ReferenceKind, name: Pick<SyntaxNode, "text" | "line"> | undefined): void => {
    if (name) r.refer(kind, term, { text: readName(name), line: name.line });
  };
}

/** Records a call whose target is worked out as the program runs. */
export function callUnknown(r: Reader, callee: SyntaxNode): void {
  r.read(callee);
  r.recast("call", { kind: "unknown" }, callee);
}

function readRest(node: SyntaxNode, r: Reader, name: SyntaxNode | undefined): undefined {
  r.readAll(node.children.filter((child) => child !== name));
}

export const listsFunction =
  (kind: string, findName = byField): Rule =>
  (node, r) =>
    void declareFunction(r, { node, name: findName(node), kind, bindIn: null }, () =>
      readRest(node, r, findName(node)),
    );

export const listsType =
  (kind: string, findName = byField): Rule =>
  (node, r) =>
    void declareType(
      r,
      { node, name: findName(node), kind, bindIn: null },
      { readBody: () => readRest(node, r, findName(node)) },
    );

export const listsValue =
  (kind: string, findName = byField): Rule =>
  (node, r) =>
    void declareVariable(
      r,
      { node, name: findName(node), kind, bindIn: null },
      { readValue: () => readRest(node, r, findName(node)) },
    );

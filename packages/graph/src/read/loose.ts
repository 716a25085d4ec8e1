import { UNKNOWN, type Term } from "./facts.ts";
import type { Reader } from "./reader.ts";
import type { SyntaxNode } from "./syntax-node.ts";

const NAME = /^(\w*identifier|name|constant|self|super|crate)$/;
const DOTS = new Set([".", "->", "?.", "::"]);

/** A name after one of these is being declared. */
const DECLARING = new Set(["def", "fn", "func", "fun", "function", "class", "struct", "let"]);

const isName = (node: SyntaxNode) => node.parts.length === 0 && NAME.test(node.type);
const opensCall = (node: SyntaxNode | undefined) => node?.source.text[node.start] === "(";

/**
 * Reads children that the grammar has given no structure: those of an error, or a macro's arguments. It follows chains such as
 * `a.b().c()`, so the calls in them are still found.
 */
export function readLoose({ parts }: SyntaxNode, r: Reader): void {
  let last: Term = UNKNOWN;
  for (const [index, part] of parts.entries()) {
    const [before, next] = [parts[index - 1], parts[index + 1]];
    if (DOTS.has(part.type) || DECLARING.has(before?.type ?? "")) continue;
    if (isName(part) && next?.type === "!" && parts[index + 2]?.type === "token_tree") {
      r.refer("call", r.lookUp(`${part.text}!`), part);
    } else if (isName(part)) {
      last = before && DOTS.has(before.type) ? r.member(last, part) : r.read(part);
      if (opensCall(next)) r.recast("call", last, part);
    } else if (before && isName(before) && opensCall(part)) {
      if (part.isNamed) r.read(part);
      last = part.isNamed ? { kind: "call", of: last } : UNKNOWN;
    } else {
      last = part.isNamed ? r.read(part) : UNKNOWN;
    }
  }
}

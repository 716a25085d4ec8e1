import { UNKNOWN, type Term } from "./facts.ts";
import type { SyntaxNode } from "./syntax-node.ts";
import type { Reader } from "./reader.ts";

const NAME = /^(\w*identifier|name|constant|self|super|crate)$/;
const DOTS = new Set([".", "->", "?.", "::"]);

/** A name after one of these is being declared. */
const DECLARING = new Set(["def", "fn", "func", "fun", "function", "class", "struct", "let"]);

const isName = (node: SyntaxNode | undefined) => node?.parts.length === 0 && NAME.test(node.type);
const opensCall = (node: SyntaxNode | undefined) => node?.source.text[node.start] === "(";

/** Reads the name at `at`. After a dot, it is a member of `last`. */
function readName(r: Reader, parts: readonly SyntaxNode[], at: number, last: Term): Term {
  const [before = "", name, next] = [parts[at - 1]?.type, parts[at], parts[at + 1]];
  if (!name || DECLARING.has(before)) return UNKNOWN;
  if (next?.type === "!" && parts[at + 2]?.type === "token_tree")
    return r.refer("call", r.lookUp(`${name.text}!`), name);
  const isCalled = opensCall(next);
  // A field and a method may share a name.
  const wants = before === "." && !r.syntax.isDynamic ? (isCalled ? "function" : "value") : undefined;
  const term = DOTS.has(before) ? r.member(last, name, wants) : r.read(name);
  if (isCalled) r.recast("call", term, name);
  return term;
}

/**
 * Reads children that the grammar has given no structure: those of an error, or a macro's arguments. It follows chains such as
 * `a.b().c()`, so the calls in them are still found.
 */
export function readLoose({ parts }: SyntaxNode, r: Reader): void {
  let last: Term = UNKNOWN;
  for (const [at, part] of parts.entries()) {
    if (isName(part)) last = readName(r, parts, at, last);
    else if (!DOTS.has(part.type)) {
      const term = part.isNamed ? r.read(part) : UNKNOWN;
      last = part.isNamed && isName(parts[at - 1]) && opensCall(part) ? { kind: "call", of: last } : term;
    }
  }
}

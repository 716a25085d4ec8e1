import type { LineRange } from "../read/definition.ts";
import type { Grammar } from "../read/grammars.ts";
import { parseSyntax, type SyntaxNode } from "../read/syntax-node.ts";
import { render, type Token } from "./tokens.ts";

/** Returns the first and last line of each body that the parser has given to a function. */
function listBodies(root: SyntaxNode): Set<string> {
  const bodies = new Set<string>();
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const body = node.type === "function_definition" ? node.field("body") : undefined;
    if (body) bodies.add(`${body.line} ${body.lastLine}`);
    else for (const child of node.children) waiting.push(child);
  }
  return bodies;
}

/** Returns the lines of a body that the parser does not understand when it is given nothing else. */
async function findOwnErrors(body: readonly Token[], grammar: Grammar): Promise<LineRange[]> {
  const above = (body[0]?.line ?? 1) - 1;
  const { errors } = await parseSyntax(
    `void f() ${render(body.map((token) => ({ ...token, line: token.line - above })))}`,
    grammar,
  );
  return errors.map(({ start_line, end_line }) => ({ start_line: start_line + above, end_line: end_line + above }));
}

/**
 * Parses tidy tokens, among which are the `bodies` of functions with their braces. One error can make the parser lose its
 * function and all that follow, so a body that does that is emptied, and the rest is parsed again.
 */
export async function parseContained(
  tokens: readonly Token[],
  bodies: readonly (readonly Token[])[],
  grammar: Grammar,
) {
  const first = await parseSyntax(render(tokens), grammar);
  if (first.errors.length === 0) return first;
  const found = listBodies(first.root);
  const contained: LineRange[] = [];
  for (const body of bodies.filter((one) => !found.has(`${one[0]?.line} ${one.at(-1)?.line}`))) {
    const errors = await findOwnErrors(body, grammar);
    if (errors.length > 0) for (const token of body.slice(1, -1)) token.text = "";
    for (const error of errors) contained.push(error);
  }
  if (contained.length === 0) return first;
  const { root, errors } = await parseSyntax(render(tokens), grammar);
  return { root, errors: [...errors, ...contained] };
}

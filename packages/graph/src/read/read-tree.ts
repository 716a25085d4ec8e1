import type { Facts } from "./facts.ts";
import type { Grammar } from "./grammars.ts";
import { readLoose } from "./loose.ts";
import { Reader, type Syntax } from "./reader.ts";
import { parseSyntax } from "./syntax-node.ts";

export function walkTree(r: Reader, { root, errors }: Awaited<ReturnType<typeof parseSyntax>>): void {
  for (const error of errors) r.gaps.push(error);
  r.readRoot(root);
}

/** Parses `text`, which has the lines of the reader's own source, and has the reader walk it. */
export async function walkText(r: Reader, text: string, grammar: Grammar): Promise<void> {
  walkTree(r, await parseSyntax(text, grammar));
}

/** Returns a function that gives a text's facts. `begin` sets the reader up for a file. */
export function readBy(grammar: Grammar, syntax: Syntax, begin?: (r: Reader) => void) {
  const whole = { ...syntax, rules: { ERROR: readLoose, ...syntax.rules } };
  return async (text: string): Promise<Facts> => {
    const r = new Reader(text, whole);
    begin?.(r);
    await walkText(r, text, grammar);
    return r.finish();
  };
}

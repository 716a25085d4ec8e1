import { shareTop } from "../read/declare.ts";
import { listHolders } from "../read/definition.ts";
import { UNKNOWN, type Facts } from "../read/facts.ts";
import type { Grammar } from "../read/grammars.ts";
import { walkText, walkTree } from "../read/read-tree.ts";
import { Reader, type Syntax } from "../read/reader.ts";
import { findBranches } from "./branches.ts";
import { parseContained } from "./contain-errors.ts";
import { isConditional, readDirective } from "./directives.ts";
import { keepNewDeclarations } from "./new-declarations.ts";
import { readInPasses } from "./passes.ts";
import { tidy } from "./tidy.ts";
import { tokenize, type Token } from "./tokens.ts";
import { isName } from "./words.ts";

export interface Dialect extends Syntax {
  readonly grammar: "c" | "cpp";
}

/** Records a reference for each name that the parser was not given, which is most often a macro. */
function referToDropped(r: Reader, code: readonly Token[], dropped: ReadonlySet<Token>): void {
  const functions = r.definitions.filter(({ kind }) => kind === "function");
  const holders = listHolders(functions, r.source.lineCount);
  for (const [index, token] of code.entries()) {
    if (!dropped.has(token)) continue;
    const holder = holders[token.line];
    const kind = code[index + 1]?.text === "(" && !token.text.startsWith("__") ? "call" : "use";
    const of = /^(\.|->)$/.test(code[index - 1]?.text ?? "") ? UNKNOWN : undefined;
    r.within({ holder }, () => r.refer(kind, r.lookUp(token.text, undefined, of), token));
  }
}

/** Reads C or C++ as it is written, with every branch of every #if, and with no macro expanded. */
export async function readPreprocessed(text: string, chooseDialect: (code: Token[]) => Dialect): Promise<Facts> {
  const { code, directives } = tokenize(text);
  const dialect = chooseDialect(code);
  const r = new Reader(text, dialect);
  shareTop(r);
  const { all, ofTokens, ofDirectives } = findBranches(code, directives);
  const allDropped = new Set<Token>();
  await readInPasses(r, all, async ({ taken, fresh, isFirst }) => {
    const whole = code.filter((_, index) => !ofTokens[index] || taken.has(ofTokens[index]));
    const wanted = isFirst
      ? whole
      : keepNewDeclarations(whole, new Set(code.filter((_, index) => fresh.has(ofTokens[index]))));
    const { tokens, bodies } = tidy(wanted, dialect.grammar === "cpp");
    walkTree(r, await parseContained(tokens, bodies, dialect.grammar));
    // A name that has only moved to the next token is not dropped.
    const isDropped = (token: Token, at: number) =>
      /^(0?|int)$/.test(tokens[at]?.text ?? "") && isName(token) && tokens[at + 1]?.text !== token.text;
    for (const token of wanted.filter(isDropped)) allDropped.add(token);
  });
  referToDropped(r, code, allDropped);
  const steps = directives
    .filter((directive) => isConditional(directive) || !ofDirectives.get(directive)?.isDead)
    .flatMap((directive) => readDirective(r, directive) ?? []);
  return { ...r.finish(), steps };
}

/** Has a reader walk every branch of a text whose language has #if, but no macros. */
export async function walkBranches(r: Reader, grammar: Grammar): Promise<void> {
  const { text } = r.source;
  if (!/^[ \t]*#[ \t]*if\b/m.test(text)) return walkText(r, text, grammar);
  const { code, directives } = tokenize(text);
  const { all } = findBranches(code, directives);
  return readInPasses(r, all, ({ taken }) => {
    const lines = text.split("\n");
    for (const { line } of directives.filter(isConditional)) lines[line - 1] = "";
    for (const { start_line, end_line } of all.filter((branch) => !taken.has(branch)))
      lines.fill("", start_line - 1, end_line);
    return walkText(r, lines.join("\n"), grammar);
  });
}

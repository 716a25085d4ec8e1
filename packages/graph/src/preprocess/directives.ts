import { declareFunction } from "../read/declare.ts";
import { UNKNOWN, type FunctionTerm, type Step } from "../read/facts.ts";
import type { Reader } from "../read/reader.ts";
import { SyntaxNode } from "../read/syntax-node.ts";
import { dropExtension } from "./tidy.ts";
import { TokenList } from "./token-list.ts";
import type { Directive, Token } from "./tokens.ts";
import { isName } from "./words.ts";

/** A longer macro is no number that an #if would test. */
const MOST_BODY_TOKENS = 40;

/** Records what a name in a macro's body refers to. */
function readName(r: Reader, token: Token, before: string | undefined, after: string | undefined): void {
  const isMember = before === "." || before === "->";
  // A name that is pasted together cannot be known.
  if (before === "##" && after === "(") r.refer("call", UNKNOWN, token);
  else if (before !== "##" && before !== "#" && after !== "##")
    r.refer(after === "(" ? "call" : "use", r.lookUp(token.text, undefined, isMember ? UNKNOWN : undefined), token);
  // A macro that only renames a function calls it wherever it is used.
  if (before === undefined && after === undefined) r.imply(r.lookUp(token.text), token);
}

/** Records what a macro's body names. A body need not be whole code, so this goes by its tokens. */
function readBody(r: Reader, macro: FunctionTerm, parameters: readonly string[], body: readonly Token[]): void {
  const called: number[] = [];
  const list = new TokenList(body.map((token) => ({ ...token })));
  for (let at = 0; at < list.length; at++) dropExtension(list, at);
  for (const [index, token] of body.entries()) {
    if (list.text(index) === "") continue;
    const [before, after] = [body[index - 1]?.text, body[index + 1]?.text];
    const position = parameters.indexOf(token.text);
    if (position !== -1 && after === "(") r.refer("call", UNKNOWN, token);
    if (position !== -1 && after === "(" && before !== "##") called.push(position);
    if (position === -1 && isName(token)) readName(r, token, before, after);
  }
  if (called.length > 0) macro.calledPositions = called;
  if (macro.most > 0)
    macro.dropsArguments = !body.some(({ text }) => text === "__VA_ARGS__" || parameters.includes(text));
}

function readDefine(r: Reader, { start, tokens }: Directive): void {
  const [name, open] = tokens;
  if (!name) return;
  const close = open?.text === "(" && open.start === name.end ? tokens.findIndex(({ text }) => text === ")") : 0;
  const parameters = tokens
    .slice(1, close)
    .filter(isName)
    .map(({ text }) => text);
  const node = new SyntaxNode(r.source, "macro", start, tokens.at(-1)?.end ?? name.end);
  const heading = { node, name: new SyntaxNode(r.source, "name", name.start, name.end), kind: "macro" };
  declareFunction(r, heading, (macro) => {
    macro.most = close > 0 ? Infinity : 0;
    readBody(r, macro, parameters, tokens.slice(Math.max(close, 0) + 1));
  });
}

/** Joins tokens as they are written, but for comments and line breaks. */
function join(tokens: readonly Token[]): string {
  return tokens
    .map(({ text, start }, index) => (index > 0 && tokens[index - 1]?.end !== start ? ` ${text}` : text))
    .join("");
}

/** Records an #include, and returns the name for the linker. That keeps an opening angle bracket, which says where to look. */
function readInclude(r: Reader, { tokens, line }: Directive): string {
  const written = join(tokens);
  const [, open, name] = /^(["<])([^">]+)/.exec(written) ?? [];
  const module = open === "<" ? `<${name}` : name;
  r.refer("import", module === undefined ? UNKNOWN : { kind: "module", name: module, scope: r.top }, {
    text: name ?? written,
    line,
  });
  return module ?? "";
}

/** Records what a directive defines or refers to. Returns its step, if it has a say in what is compiled. */
export function readDirective(r: Reader, directive: Directive): Step | undefined {
  const { name, line, tokens } = directive;
  const macro = tokens[0]?.text ?? "";
  if (/^(include|import)/.test(name)) return { name: "include", line, text: readInclude(r, directive) };
  if (name === "define") {
    readDefine(r, directive);
    return { name, line, text: macro, body: tokens.length > MOST_BODY_TOKENS ? "" : join(tokens.slice(1)) };
  }
  return isConditional(directive) || name === "undef"
    ? { name, line, text: name.endsWith("def") ? macro : join(tokens) }
    : undefined;
}

export const isConditional = ({ name }: Directive) => /^(if|el|endif)/.test(name);

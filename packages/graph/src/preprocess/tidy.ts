// The grammars know no macros, and no decompiler's dialect. Tidying rewrites what would mislead them. No token leaves its line.
import { tidyDeclarations } from "./tidy-declarations.ts";
import { tidySpecifiers } from "./tidy-specifiers.ts";
import { TokenList } from "./token-list.ts";
import type { Token } from "./tokens.ts";
import { CPP_WORDS } from "./words.ts";

const ATTRIBUTES =
  /^(__attribute(__)?|__declspec|_Pragma|__pragma|_{0,2}asm(__)?|_?[aA]lignas|_(In|Out|Inout|Ret|When|Success)_\w*)$/;

/** Portable old C wraps a prototype's parameters in one of these, as in `int f OF((int a));`. */
const PARAMETER_WRAPPERS = /^_*(OF|ON|Z_ARG|P|\w*PROTO\w*|(ANSI_)?ARGS|PARAMS)_*$/;

/** Rewrites the spellings of decompilers and of Microsoft's compiler. */
function respell(list: TokenList, at: number): string {
  const text = list.text(at);
  if (/^__int\d+$/.test(text)) return "int";
  if (text.startsWith("`")) return text.replaceAll(/\W/g, "_");
  // A decompiler declares `this` as it does any parameter.
  if (
    text === "this" &&
    list.text(at - 1) === "*" &&
    (list.isName(at - 2) || /^(void|int|char)$/.test(list.text(at - 2)))
  )
    return "_this";
  return /^\d/.test(text) ? text.replace(/u?i(8|16|32|64|128)$/, "") : text;
}

/** Drops an extension that starts at `at`, if one does. */
export function dropExtension(list: TokenList, at: number): void {
  const [text, next] = [list.text(at), list.text(at + 1)];
  const open = /^(__)?volatile/.test(next) ? at + 2 : at + 1;
  const close = list.skip(open);
  // IDA names registers like this: `int __usercall f@<eax>(int a@<ecx>)`.
  if ((text === "@" || text === "__spoils") && next === "<") list.drop(at, at + list.texts(at, at + 100).indexOf(">"));
  else if (close > open && ATTRIBUTES.test(text)) list.drop(at, close);
  else if (
    next === "(" &&
    list.skip(at + 2) === close - 1 &&
    list.text(at + 2) === "(" &&
    PARAMETER_WRAPPERS.test(text)
  ) {
    if (list.isName(at - 1) || list.text(at - 1) === ")")
      for (const dropped of [at, open, close]) list.write(dropped, "");
  }
}

/** Returns a copy of each token, as the grammar can parse it, and the bodies of functions among those. */
export function tidy(original: readonly Token[], isCpp: boolean): { tokens: Token[]; bodies: Token[][] } {
  // While C is tidied, a mark keeps its names from being taken for the keywords of C++.
  const isMarked = ({ text }: Token) => !isCpp && CPP_WORDS.has(text);
  const tokens = original.map((token) => ({ ...token, text: isMarked(token) ? `$${token.text}` : token.text }));
  const list = new TokenList(tokens);
  for (let at = 0; at < list.length; at++) {
    list.write(at, respell(list, at));
    dropExtension(list, at);
  }
  const rest = new TokenList(tokens);
  tidyDeclarations(rest, isCpp);
  tidySpecifiers(tokens.filter(({ text }) => text !== ""));
  for (const [at, token] of tokens.entries())
    if (isMarked(original[at] ?? token)) token.text = token.text.replace("$", "");
  return { tokens, bodies: rest.bodies };
}

// The grammars know no macros, and no decompiler's dialect. Tidying rewrites what would mislead them. No token leaves its line.
import { tidyDeclarations } from "./tidy-declarations.ts";
import { tidySpecifiers } from "./tidy-specifiers.ts";
import { pairBrackets, type Token } from "./tokens.ts";
import { isName } from "./words.ts";

const ATTRIBUTES =
  /^(__attribute(__)?|__declspec|_Pragma|__pragma|__asm(__)?|asm|_?[aA]lignas|_(In|Out|Inout|Ret|When|Success)_\w*)$/;

/** Portable old C wraps a prototype's parameters in one of these, as in `int f OF((int a));`. */
const PARAMETER_WRAPPERS = /^_*(OF|ON|Z_ARG|P|\w*PROTO\w*|(ANSI_)?ARGS|PARAMS)_*$/;

function respell(text: string): string {
  if (/^__int\d+$/.test(text)) return "int";
  if (text.startsWith("`")) return text.replaceAll(/\W/g, "_");
  return /^\d/.test(text) ? text.replace(/u?i(8|16|32|64|128)$/, "") : text;
}

/** Returns where an extension that starts at `at` ends, if one does. */
function findExtensionEnd(tokens: readonly Token[], partners: Int32Array, at: number): number | undefined {
  const [text = "", next] = [tokens[at]?.text, tokens[at + 1]?.text];
  // IDA names registers like this: `int __usercall f@<eax>(int a@<ecx>)`.
  if ((text === "@" || text === "__spoils") && next === "<")
    return at + tokens.slice(at, at + 100).findIndex((token) => token.text === ">");
  if (!text.startsWith("_") && !text.startsWith("a")) return undefined;
  const open = /^(__)?volatile/.test(next ?? "") ? at + 2 : at + 1;
  return ATTRIBUTES.test(text) && /^[({]$/.test(tokens[open]?.text ?? "") ? partners[open] : undefined;
}

function dropExtensions(tokens: readonly Token[]): void {
  const partners = pairBrackets(tokens);
  for (const [at, token] of tokens.entries()) {
    token.text = respell(token.text);
    // Decompilers declare `this` as they do any parameter.
    if (token.text === "this" && tokens[at - 1]?.text === "*" && isName(tokens[at - 2])) token.text = "_this";
    const isWrapper =
      tokens[at + 1]?.text === "(" && tokens[at + 2]?.text === "(" && PARAMETER_WRAPPERS.test(token.text);
    const close = partners[at + 1] ?? at;
    const end = findExtensionEnd(tokens, partners, at) ?? at - 1;
    const isAfterName =
      isWrapper && (isName(tokens[at - 1]) || tokens[at - 1]?.text === ")") && partners[at + 2] === close - 1;
    for (const dropped of isAfterName ? [token, tokens[at + 1], tokens[close]] : tokens.slice(at, end + 1))
      if (dropped) dropped.text = "";
  }
}

const withoutDropped = (tokens: readonly Token[]) => tokens.filter(({ text }) => text !== "");

/** Returns tokens that the grammar can parse, and the names that were dropped for that. */
export function tidy(original: readonly Token[], isCpp: boolean): { tokens: Token[]; dropped: Token[] } {
  const copies = original.map((token) => ({ ...token }));
  dropExtensions(copies);
  tidyDeclarations(withoutDropped(copies), isCpp);
  tidySpecifiers(withoutDropped(copies));
  return {
    tokens: copies,
    dropped: original.filter((token, index) => /^0?$/.test(copies[index]?.text ?? "") && isName(token)),
  };
}

import { pairBrackets, type Token } from "./tokens.ts";

/** Returns whether only plain declarations stand between a semicolon and a body, as in old C's list of parameters. */
function isBeforeOldBody(tokens: readonly Token[], at: number): boolean {
  const ahead = tokens.slice(at, at + 100);
  const index = ahead.findIndex(({ text }) => /^[{(=}]$/.test(text));
  return ahead[index]?.text === "{" && ahead[index - 1]?.text === ";";
}

/** Returns the declarations that have a new token, inside the namespaces that hold them. A later pass needs no others. */
export function keepNewDeclarations(tokens: readonly Token[], news: ReadonlySet<Token>): Token[] {
  const partners = pairBrackets(tokens);
  const kept: Token[][] = [];
  let start = 0;
  for (let at = 0; at < tokens.length; at++) {
    const text = tokens[at]?.text;
    const head = text === "{" ? tokens.slice(start, at).map((token) => token.text) : [];
    const isFrame = text === "}" || head.includes("namespace") || head.at(-1)?.startsWith('"');
    if (text === "{" && !isFrame) at = Math.max(at, partners[at] ?? at);
    const endsFunction = head.includes(")") && !head.includes("=");
    if (!isFrame && !endsFunction && (text !== ";" || isBeforeOldBody(tokens, at))) continue;
    const declaration = tokens.slice(start, at + 1);
    if (isFrame || declaration.some((token) => news.has(token))) kept.push(declaration);
    start = at + 1;
  }
  return [...kept, tokens.slice(start)].flat();
}

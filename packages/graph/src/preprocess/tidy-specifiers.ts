import type { Token } from "./tokens.ts";
import { isName, looksLikeMacro, looksLikeMarker, SPECIFIERS, TAG_WORDS, TYPE_WORDS } from "./words.ts";

const isMark = ({ text }: Token) => text === "*" || text === "&";
const isInRun = (token: Token | undefined) =>
  token !== undefined &&
  (isName(token) || isMark(token) || [TYPE_WORDS, TAG_WORDS, SPECIFIERS].some((words) => words.has(token.text)));

/** Drops the names in `local int ZEXPORT f` that are neither the type nor what is declared. `next` is the token after the run. */
function tidyRun(run: readonly Token[], next: string): void {
  const names = run.filter(isName);
  const tagAt = run.findLastIndex(({ text }) => TAG_WORDS.has(text));
  const keep = new Set<Token | undefined>();
  if (tagAt !== -1 && /^(\{|:|final)$/.test(next) && !run.some(isMark)) keep.add(run.at(-1));
  else {
    const hasType = tagAt !== -1 || run.some(({ text }) => TYPE_WORDS.has(text) || text === "auto");
    const [before, last] = [run.at(-2), run.at(-1)];
    // In `int x UNUSED;` the name is not the last word.
    const endsInMacro =
      looksLikeMacro(last) &&
      isName(before) &&
      !looksLikeMacro(before) &&
      /^[;,)=]$/.test(next) &&
      names.length > (hasType && tagAt === -1 ? 1 : 2) &&
      !/^(local|z_const)$/.test(names[0]?.text ?? "");
    const declared = endsInMacro ? before : last;
    const starAt = run.findIndex(isMark);
    const types = run
      .slice(0, starAt === -1 ? undefined : starAt)
      .filter((token) => isName(token) && token !== declared && token !== last);
    const type = types.findLast((token) => !looksLikeMacro(token)) ?? types.find((token) => !looksLikeMarker(token));
    // What comes before `<` or `::` may be the type itself.
    const fallback = /^(<|::)$/.test(next) ? undefined : types[0];
    keep.add(declared).add(tagAt === -1 ? (hasType ? undefined : (type ?? fallback)) : run[tagAt + 1]);
  }
  for (const name of names) if (!keep.has(name)) name.text = "";
}

/** Drops the macros that stand among the words of declarations. */
export function tidySpecifiers(tokens: readonly Token[]): void {
  for (let start = 0, end = 0; start < tokens.length; start = end + 1) {
    let hasPair = false;
    for (end = start; isInRun(tokens[end]); end++) {
      const [before, token] = [tokens[end - 1], tokens[end]];
      // Only a declaration has two words in a row, where `a * b * c` has none.
      hasPair ||= end > start && before !== undefined && token !== undefined && !isMark(before) && !isMark(token);
    }
    if (hasPair) tidyRun(tokens.slice(start, end), tokens[end]?.text ?? "");
    // This is the convention in `int (WINAPI *f)(void)`.
    const [first, after] = [tokens[start], tokens[end + 1]];
    const isPointer =
      tokens[start - 1]?.text === "(" &&
      tokens[start + 1]?.text === "*" &&
      tokens[end]?.text === ")" &&
      after?.text === "(";
    if (first && isPointer && looksLikeMacro(first)) first.text = "";
  }
}

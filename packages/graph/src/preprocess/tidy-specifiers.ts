import type { Token } from "./tokens.ts";
import { isName, looksLikeMacro, looksLikeMarker, SPECIFIERS, TAG_WORDS, TYPE_WORDS } from "./words.ts";

const isMark = ({ text }: Token) => text === "*" || text === "&";
const isPlainName = (token: Token | undefined) => isName(token) && !looksLikeMacro(token);
const isInRun = (token: Token) =>
  isName(token) ||
  isMark(token) ||
  TYPE_WORDS.has(token.text) ||
  TAG_WORDS.has(token.text) ||
  SPECIFIERS.has(token.text);

/** A run is words and stars in a row, such as `local int ZEXPORT *f`. */
interface Run {
  readonly words: readonly Token[];
  readonly before: Token | undefined;
  readonly next: string;
}

/** Returns whether a run is the end of `struct { … } FAR name;`, whose type has come already. */
function endsStruct({ words: [first], before, next }: Run): boolean {
  return (
    before?.text === "}" && before.line === first?.line && /^[;,]$/.test(next) && /FAR$|PACKED|^__/.test(first.text)
  );
}

/** Returns the names in a run that are its type and what it declares. */
function findEssentials(run: Run): (Token | undefined)[] {
  const { words, next } = run;
  const last = words.at(-1);
  const tagAt = words.findLastIndex(({ text }) => TAG_WORDS.has(text));
  // This is `struct EXPORT Name {`.
  if (tagAt !== -1 && /^(\{|:|final)$/.test(next) && !words.some(isMark)) return [last];
  const hasKeyword = endsStruct(run) || words.some(({ text }) => TYPE_WORDS.has(text) || text === "auto");
  // In `int x UNUSED;` the name is not the last word.
  const hasSuffix =
    looksLikeMarker(last) && isPlainName(words.at(-2)) && words.filter(isName).length > (hasKeyword ? 1 : 2);
  const declared = hasSuffix && /^[;,)=]$/.test(next) ? words.at(-2) : last;
  if (hasKeyword || tagAt !== -1) return [declared, tagAt === -1 ? undefined : words[tagAt + 1]];
  const starAt = words.findIndex(isMark);
  const types = words.slice(0, starAt).filter((token) => isName(token) && token !== declared);
  // What comes before `<` or `::` may be the type itself.
  const anyType = /^(<|::)$/.test(next) ? undefined : types[0];
  return [declared, types.findLast(isPlainName) ?? types.find((token) => !looksLikeMarker(token)) ?? anyType];
}

function tidyRun(run: Run, afterNext: string | undefined): void {
  const { words, before, next } = run;
  // Only a declaration has two words in a row, where `a * b * c` has none.
  const hasPair = words.some((word, index) => index > 0 && !isMark(word) && !isMark(words[index - 1] ?? word));
  const essentials = hasPair ? findEssentials(run) : words;
  for (const word of words) if (isName(word) && !essentials.includes(word)) word.text = "";
  // This is the convention in `int (WINAPI *f)(void)`.
  const [first, second] = words;
  if (first && looksLikeMacro(first) && second?.text === "*" && `${before?.text}${next}${afterNext}` === "()(")
    first.text = "";
}

/** Drops the macros that stand among the words of declarations. */
export function tidySpecifiers(tokens: readonly Token[]): void {
  let start = 0;
  for (const [end, token] of tokens.entries()) {
    if (isInRun(token)) continue;
    if (end - start > 1)
      tidyRun({ words: tokens.slice(start, end), before: tokens[start - 1], next: token.text }, tokens[end + 1]?.text);
    start = end + 1;
  }
}

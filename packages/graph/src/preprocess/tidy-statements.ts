import type { TokenList } from "./token-list.ts";
import { STATEMENT_WORDS, TAG_WORDS, TYPE_WORDS } from "./words.ts";

/** Puts a semicolon after a macro that stands for a statement, or for the head of a loop. */
function endStatement(list: TokenList, at: number): void {
  const last = list.skipCall(at);
  const next = list.text(last + 1);
  if (!list.isWord(last + 1) && next !== "{" && next !== "}") return;
  // In `LIST(int) items;` and in `BOOL done;` the macro is a type.
  const isType = list.isName(last + 1) && /^[;=,[]$/.test(list.text(last + 2)) && (last === at || !list.endsLine(last));
  const isMacro =
    last > at || STATEMENT_WORDS.has(next) || next === "{" || (list.endsLine(at) && /[A-Z]{2}/.test(list.text(at)));
  if (isMacro && !isType) list.write(last, `${list.text(last)};`);
}

/** A macro may take a type or an operator for an argument, which no function can. */
function tidyArguments(list: TokenList, open: number): void {
  for (const [first, last] of list.listItems(open)) {
    const isType = TYPE_WORDS.has(list.text(last)) || list.text(last) === "*" || TAG_WORDS.has(list.text(last - 1));
    const isOperator = last - first < 2 && list.texts(first, last + 1).every((text) => /^[-+*/%&|^<>=!]+$/.test(text));
    if (!isType && !isOperator) continue;
    list.drop(first, last);
    list.write(first, "0");
  }
}

/** Returns the word before the parentheses that end just ahead of `at`. */
const findCalledBefore = (list: TokenList, at: number) =>
  list.text(at - 1) === ")" ? list.findPartner(at - 1) - 1 : -1;

/** Returns whether a name is a macro that goes on from a string or from another macro, as in `"%" PRId64` or `T("a") T("b")`. */
function isJoined(list: TokenList, at: number): boolean {
  let before = at - 1;
  while (before > 0 && list.text(before) === "") before--;
  return (
    list.text(before).endsWith('"') ||
    (/^[A-Z_]+$/.test(list.text(at)) && list.isName(findCalledBefore(list, before + 1)))
  );
}

/** Returns whether a name is that of a variable in `std::vector<int> name(…);`, which the grammar would take for a prototype. */
function isConstructed(list: TokenList, at: number): boolean {
  if (list.text(at + 1) !== "(" || list.text(at + 2) === ")" || list.text(list.skipCall(at) + 1) !== ";") return false;
  const ahead = list.texts(Math.max(0, at - 40), at);
  const type = ahead.slice(ahead.findLastIndex((text) => /[;{}]$/.test(text)) + 1).join(" ");
  return (
    (list.isName(at - 1) || list.text(at - 1) === ">") &&
    /^(?!return|else|do|throw|delete|co_)[\w :]+(<[\w :<>,*&]*>[\w :]*)?$/.test(type)
  );
}

/** Tidies what lies between `start` and `end`, which is a function's body unless it `isValue`. */
export function tidyStatements(
  list: TokenList,
  start: number,
  end: number,
  { isValue, isCpp }: { isValue: boolean; isCpp: boolean },
): void {
  let valueEnd = isValue ? end : start;
  for (let at = start + 1; at < end; at++) {
    const before = list.text(at - 1);
    if (list.text(at) === "{" && /^([=(,]|return)$/.test(before)) valueEnd = Math.max(valueEnd, list.skip(at));
    if (!list.isName(at)) continue;
    if (isJoined(list, at)) list.drop(at, list.skipCall(at));
    else if (list.text(at + 1) === "(" && !list.isName(at - 1) && !TYPE_WORDS.has(before)) tidyArguments(list, at + 1);
    if (isCpp && isConstructed(list, at)) {
      valueEnd = Math.max(valueEnd, list.skipCall(at));
      list.write(list.skipCall(at), "}");
      list.write(at + 1, "{");
    }
    const startsStatement =
      /[;{}]$|^else$/.test(before) ||
      (before === ":" && list.text(at - 2) !== ")") ||
      /^(if|for|while)$/.test(list.text(findCalledBefore(list, at)));
    if (at > valueEnd && startsStatement) endStatement(list, at);
  }
}

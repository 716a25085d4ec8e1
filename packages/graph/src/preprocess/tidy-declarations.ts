import { tidyStatements } from "./tidy-statements.ts";
import type { TokenList } from "./token-list.ts";
import { SPECIFIERS, TAG_WORDS } from "./words.ts";

/** The declarations of an old function's parameters are looked for in so many tokens. */
const MOST_OLD_TOKENS = 400;

/** A heading with more calls than this is a list of macros. */
const MOST_CALLS = 16;

const LABELS = /^(public|private|protected|signals|slots|Q_SIGNALS|Q_SLOTS)$/;

/** A head is a declaration from `start` up to its semicolon, brace or value. `calls` are its names that parentheses follow. */
interface Head {
  readonly start: number;
  readonly end: number;
  readonly calls: readonly number[];
}

/** Drops the macros that stand alone from `start` on. */
function dropMacros(list: TokenList, start: number, end: number): void {
  for (let at = start; at < end && list.isName(at); at++) {
    const last = list.skipCall(at);
    list.drop(at, last);
    at = last;
  }
}

/** Turns `(name)(` into `name(`. The parentheses keep a macro of that name from expanding, or are a prefixing macro's. */
function unwrapPlainName(list: TokenList, open: number): void {
  if (!list.isName(open + 1) || list.texts(open, open + 4).join("") !== `(${list.text(open + 1)})(`) return;
  list.write(open + 2, list.text(open + 1));
  list.unpair(open);
  list.drop(open, open + 1);
}

function readHead(list: TokenList, start: number): Head {
  const calls: number[] = [];
  let [end, isInitializing] = [start, false];
  for (; end < list.length && !/^[;{}=]$/.test(list.text(end)); end = list.skip(end) + 1) {
    if (list.text(end) === ":" && LABELS.test(list.text(end - 1))) break;
    isInitializing ||= list.text(end) === ":" && calls.length > 0;
    unwrapPlainName(list, end + 1);
    if (list.text(end) === "operator") {
      calls.push(end);
      while (end < list.length && list.text(end + 1) !== "(") end++;
    } else if (!isInitializing && list.text(end + 1) === "(" && list.text(end + 2) !== "*" && list.isName(end))
      calls.push(end);
  }
  return { start, end, calls };
}

/** Returns the position of the body's brace if a function declares its parameters in the old way. */
function findOldBody(list: TokenList, name: number): number | undefined {
  const close = list.skipCall(name);
  const parameters = list.listItems(name + 1);
  if (!list.isWord(close + 1) || !parameters.every(([first, last]) => first === last && list.isName(first)))
    return undefined;
  const ahead = list.texts(close + 1, close + MOST_OLD_TOKENS);
  const brace = ahead.findIndex((text) => /^[{}=]$/.test(text));
  const declaresOne = parameters.some(([at]) => ahead.slice(0, ahead.indexOf(";")).includes(list.text(at)));
  return declaresOne && ahead[brace] === "{" && ahead[brace - 1] === ";" ? close + 1 + brace : undefined;
}

/** Returns whether a call is a macro that comes before a declaration, as `PyAPI_FUNC(int)` or a line with no semicolon does. */
function precedesDeclaration(list: TokenList, at: number, { start, end, calls }: Head): boolean {
  const next = list.skipCall(at) + 1;
  if (!list.isWord(next) && list.text(next) !== "*") return false;
  if (/^(const|override|noexcept|final|throw|try)$/.test(list.text(next)) || findOldBody(list, at) !== undefined)
    return false;
  const endsAbove = list.endsLine(next - 1) && list.text(end) === "{";
  const isLast = !calls.some((other) => other > at && (endsAbove || !list.looksLikeMacro(other)));
  return (
    list.looksLikeMacro(at) || (at === start && !isLast) || list.texts(next, end).some((text) => TAG_WORDS.has(text))
  );
}

/** Returns where the name of the function that is declared stands, if one is. Any other of the calls is a macro. */
function findOwnCall(list: TokenList, head: Head): number | undefined {
  const { start, end, calls } = head;
  const candidates = calls.slice(-MOST_CALLS).filter((at) => !precedesDeclaration(list, at, head));
  const plain = candidates.find((at) => !list.looksLikeMacro(at));
  const [first] = candidates;
  if (plain !== undefined || first === undefined) return plain;
  // In `int count GUARDED_BY(lock);` a variable is declared.
  const isAfterName =
    first - start > 1 &&
    ((list.text(first - 1) === "]" && list.isName(list.findPartner(first - 1) - 2)) ||
      (list.isName(first - 1) && !list.looksLikeMacro(first - 1)));
  const isTypeWord = (text: string) => !SPECIFIERS.has(text) && !TAG_WORDS.has(text) && text !== "local";
  const hasType = list.text(first - 2) !== "::" && list.texts(start, first - 1).some(isTypeWord);
  return isAfterName && hasType && list.text(end) !== "{" ? undefined : first;
}

/** A macro that fills its lines is a declaration of its own. Any other is one more word among those around it. */
function tidyMacroCall(list: TokenList, at: number, own: number | undefined): void {
  const last = list.skipCall(at);
  const isAlone = list.endsLine(at - 1) && list.endsLine(last) && last + 1 !== own;
  const isWord = !isAlone && (list.isWord(last + 1) || list.text(last + 1) === "*");
  list.drop(isWord ? at + 1 : at, last);
}

/** Unwraps a heading that a macro makes, as in `FUNCTION(int, name, (int a), flags)`. Returns whether there was one. */
function unwrapHeading(list: TokenList, macro: number): boolean {
  const close = list.skipCall(macro);
  const items = list.looksLikeMacro(macro) ? list.listItems(macro + 1) : [];
  const [open, end] =
    items.find(([first, last]) => list.skip(first) === last && first < last && list.isName(first - 2)) ?? [];
  if (open === undefined || end === undefined || open - 2 <= macro + 2) return false;
  list.write(macro, "int");
  list.drop(macro + 1, open - 3);
  list.write(open - 1, "");
  list.drop(end + 1, close);
  return true;
}

/** Drops the macros that follow a function's parameters. */
function dropTrailingMacros(list: TokenList, name: number, end: number): void {
  for (let at = list.skipCall(name) + 1; at < end && !/^(:|->|requires)$/.test(list.text(at)); at = list.skip(at) + 1) {
    if (list.isName(at)) list.drop(at, list.skipCall(at));
  }
}

/** Tidies a function's heading, and returns where that ends. */
function tidyFunction(list: TokenList, { start, end }: Head, name: number, isCpp: boolean): number {
  if (list.text(name) === "operator" || unwrapHeading(list, name)) return end;
  // Ghidra writes a function that returns an array as `undefined [16] f()`.
  if (list.text(name - 1) === "]" && list.text(name - 3) === "[") list.drop(name - 3, name - 1);
  const oldBody = findOldBody(list, name);
  const isUntyped = list.texts(start, name).every((text) => /^(static|extern|inline)?$/.test(text));
  const isMacro = isUntyped && list.text(end) === ";" && oldBody === undefined && list.looksLikeMacro(name);
  if (isMacro && (!isCpp || list.text(name).includes("_"))) list.drop(start, end);
  else if (isUntyped && !isCpp && list.text(oldBody ?? end) === "{") list.write(name, `int ${list.text(name)}`);
  if (oldBody !== undefined) {
    // The grammar takes an old function that returns a pointer for a prototype.
    for (let at = start; at < name; at++) if (list.text(at) === "*") list.write(at, "");
    return oldBody;
  }
  dropTrailingMacros(list, name, end);
  return end;
}

/** Tidies a variable's value, and returns where it ends. */
function tidyValue(list: TokenList, start: number): number {
  let end = start;
  while (end < list.length && !/^[;}]$/.test(list.text(end))) end = list.skip(end) + 1;
  tidyStatements(list, start, end, { isValue: true, isCpp: false });
  return end;
}

/** Returns whether the braces after these words hold declarations, and not an enum's constants or a variable's value. */
function holdsDeclarations(words: readonly string[]): boolean {
  return (
    !words.includes("enum") && words.some((word) => TAG_WORDS.has(word) || word === "namespace" || word.startsWith('"'))
  );
}

/** Tidies what starts at `start` outside any function. Returns where it ends, or where its members start. */
function tidyDeclaration(list: TokenList, start: number, isCpp: boolean): number {
  const head = readHead(list, start);
  const closer = list.text(head.end);
  if (closer === "}" || closer === ":") {
    dropMacros(list, start, head.end);
    // Qt has labels of its own.
    if (closer === ":") list.drop(start, head.end);
    return head.end;
  }
  const own = findOwnCall(list, head);
  for (const at of head.calls) if (at < (own ?? head.end)) tidyMacroCall(list, at, own);
  const end = own === undefined ? head.end : tidyFunction(list, head, own, isCpp);
  if (closer === "=") return tidyValue(list, end);
  const isBody = own !== undefined || end === start || list.text(end - 1) === ")";
  if (list.text(end) !== "{" || (!isBody && holdsDeclarations(list.texts(start, end)))) return end;
  tidyStatements(list, end, list.skip(end), { isValue: !isBody, isCpp });
  // A brace after a name starts a member's value in a constructor's list.
  if (own === undefined || list.isName(end - 1) || list.text(end - 1) === ">") return list.skip(end);
  list.bodies.push(list.tokens.slice(end, list.skip(end) + 1));
  // With a statement in them, C++ cannot take the braces for a variable's value.
  if (list.text(end + 1) === "{") list.write(end, "{;");
  return list.skip(end);
}

/** Rewrites the macros that give a declaration or a statement a shape which the grammar does not know. */
export function tidyDeclarations(list: TokenList, isCpp: boolean): void {
  for (let at = 0; at < list.length; at++) at = tidyDeclaration(list, at, isCpp);
}

import type { Cursor } from "./cursor.ts";
import { spell, withText, type Token } from "./tokens.ts";

/** This is one pair of a REPLACING phrase or a REPLACE statement. */
export interface Replacement {
  /** With this, only that end of a word is replaced. */
  readonly end?: "LEADING" | "TRAILING";
  readonly old: readonly Token[];
  readonly by: readonly Token[];
}

const MOST_PAIRS = 1000;

/** Reads pseudo-text, a literal, or a name with its qualifiers and subscripts. */
function readOperand(cursor: Cursor): Token[] {
  if (cursor.accept("==")) {
    const text = cursor.takeUntil(({ key }) => key === "==");
    cursor.take();
    return text;
  }
  const start = cursor.at;
  cursor.takeQualified();
  if (cursor.key() === "(") cursor.takeName();
  return cursor.tokens.slice(start, cursor.at);
}

/** Reads pairs up to the end of a statement. Returns undefined if they are not well formed, or too many. */
export function readReplacements(cursor: Cursor): Replacement[] | undefined {
  const replacements: Replacement[] = [];
  while (cursor.peek() && cursor.peek()?.kind !== "period") {
    const end = (["LEADING", "TRAILING"] as const).find((word) => cursor.accept(word));
    const old = readOperand(cursor);
    if (old.length === 0 || replacements.length === MOST_PAIRS || !cursor.accept("BY")) return undefined;
    replacements.push({ end, old, by: readOperand(cursor) });
  }
  return replacements;
}

/** Returns what takes the place of the tokens from `at` on, if they match. It stands where the first of those did. */
function match({ end, old, by }: Replacement, tokens: readonly Token[], at: number): Token[] | undefined {
  const [first, part] = [tokens[at], old[0]?.key ?? ""];
  if (!first) return undefined;
  if (end) {
    if (first.kind !== "word" || !(end === "LEADING" ? first.key.startsWith(part) : first.key.endsWith(part)))
      return undefined;
    const text =
      end === "LEADING" ? spell(by) + first.text.slice(part.length) : first.text.slice(0, -part.length) + spell(by);
    return [withText(first, text)];
  }
  if (!old.every(({ key }, index) => tokens[at + index]?.key === key)) return undefined;
  const { path, line, column, isJoined, indent } = first;
  return by.map((token, index) => ({ ...token, path, line, column, ...(index === 0 && { isJoined, indent }) }));
}

/** Makes the replacements. Words that come to touch become one, which is how :TAG:-ID gets its name. It stops after `most` tokens. */
export function replaceAll(
  tokens: readonly Token[],
  replacements: readonly Replacement[],
  most: number,
): readonly Token[] {
  const { whole = [], partial = [] } = Object.groupBy(replacements, ({ end }) => (end ? "partial" : "whole"));
  const byFirst = Map.groupBy(whole, ({ old }) => old[0]?.key);
  const result: Token[] = [];
  /** A token was replaced by nothing just before, with a space before it. */
  let isApart = false;

  function add(token: Token, mayJoin: boolean): void {
    const last = result.at(-1);
    const touches = mayJoin && !isApart && token.isJoined && token.kind === "word" && last?.kind === "word";
    if (touches) result[result.length - 1] = withText(last, last.text + token.text);
    else result.push(isApart ? { ...token, isJoined: false } : token);
    isApart = false;
  }

  let wasReplaced = false;
  for (let at = 0, token = tokens[0]; token && result.length <= most; token = tokens[at]) {
    const rule = [...(byFirst.get(token.key) ?? []), ...partial].find((one) => match(one, tokens, at));
    const made = rule && match(rule, tokens, at);
    if (made) made.forEach((one, index) => add(one, index === 0));
    else add(token, wasReplaced);
    isApart ||= made?.length === 0 && !token.isJoined;
    wasReplaced = made !== undefined;
    at += rule && !rule.end ? rule.old.length : 1;
  }
  return result;
}

import type { Place } from "../cards.ts";
import type { Statement } from "./statements.ts";

export type Symbols = ReadonlyMap<string, string>;

/** An operand's `value` is in upper case, with its symbols replaced and no quotes around it. */
export interface Operand extends Place {
  readonly written: string;
  readonly value: string;
}

/** Symbols can double a text with each SET. No name or parameter is longer than this. */
const MOST_VALUE_LENGTH = 1024;

const unquote = (text: string) => (/^'.*'$/.test(text) ? text.slice(1, -1).replaceAll("''", "'") : text);

/** Replaces each symbol that has a value. Two ampersands start the name of a temporary data set. */
export function substitute(text: string, symbols: Symbols): string {
  const replace = (written: string, name?: string) => (name === undefined ? written : (symbols.get(name) ?? written));
  return text
    .toUpperCase()
    .replaceAll(/&&|&([A-Z$#@][\w$#@]{0,7})\.?/g, replace)
    .slice(0, MOST_VALUE_LENGTH);
}

/** Splits a text at the commas that are outside quotes and parentheses. */
function split(text: string): { text: string; offset: number }[] {
  const parts: { text: string; offset: number }[] = [];
  let [offset, depth, isQuoted] = [0, 0, false];
  for (let at = 0; at <= text.length; at++) {
    const character = text[at];
    if (character === "'") isQuoted = !isQuoted;
    else if (!isQuoted) depth += Number(character === "(") - Number(character === ")");
    if (character !== undefined && (character !== "," || isQuoted || depth > 0)) continue;
    parts.push({ text: text.slice(offset, at), offset });
    offset = at + 1;
  }
  return parts;
}

/** Returns a statement's operands by keyword. The first has the empty keyword, if it has none of its own. */
export function readOperands(statement: Statement, symbols: Symbols): Map<string, Operand> {
  const operands = new Map<string, Operand>();
  let part = 0;
  for (const { text, offset } of split(statement.operands)) {
    while ((statement.parts[part + 1]?.offset ?? Infinity) <= offset) part++;
    const { path, line, column } = statement.parts[part]?.card ?? statement;
    const [, keyword = "", rest = text] = /^([\w$#@.]+)=(.*)$/.exec(text) ?? [];
    const written = unquote(rest);
    if (keyword !== "" || offset === 0)
      operands.set(keyword.toUpperCase(), { path, line, column, written, value: substitute(written, symbols) });
  }
  return operands;
}

/** Lists the parts of a value such as (A,B) or A,B. */
export function listParts(value = ""): string[] {
  return value
    .replaceAll(/[()']/g, "")
    .split(",")
    .map((part) => part.trim());
}

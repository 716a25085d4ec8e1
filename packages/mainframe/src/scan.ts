import { CARD_LENGTH, type Card, type Place } from "./cards.ts";

/** Returns a card's text without the sequence number that columns 73 to 80 may hold. */
export function dropSequence(text: string): string {
  const line = text.trimEnd();
  return line.length === CARD_LENGTH && /\d{3}$/.test(line) ? line.slice(0, 72).trimEnd() : line;
}

/** This is a word of a utility's commands, in upper case, with what the parentheses after it hold. */
export interface Keyword extends Place {
  readonly word: string;
  readonly value?: string;
}

const WORD = String.raw`[^\s(),=]{1,256}`;

/** Parentheses in a value may nest once. Deeper ones are searched for keywords of their own. */
export const NESTED_VALUES = new RegExp(
  String.raw`(${WORD})(?:[ \n]{0,80}\(((?:[^()]|\([^()]{0,300}\)){0,1000})\))?`,
  "g",
);

/** A value has no parentheses but those of a member's name, so that the keywords in a list are found. */
export const PLAIN_VALUES = new RegExp(
  String.raw`(${WORD})(?:[ \n]{0,80}\(\s{0,200}([^\s()]{1,256}(?:(?<=\.[\w$#@&]+)\([\w$#@+-]{1,8}\)'?(?=\s*\)))?)\s{0,200}\))?`,
  "g",
);

/** Lists the keywords of some control cards. Comments and the marks that continue a card are left out. */
export function scanKeywords(cards: readonly Card[], pattern: RegExp): Keyword[] {
  const lines = cards.map(({ text }) => (text.startsWith("*") ? "" : dropSequence(text).toUpperCase()));
  const blank = (text: string) => text.replaceAll(/[^\n]/g, " ");
  const text = lines
    .join("\n")
    .replaceAll(/(?<![\w'(/])\/\*(?:[^]{0,2000}?\*\/|.*)/g, blank)
    .replaceAll(/[-+](?= *$)/gm, " ");
  let [index, start] = [0, 0];
  return [...text.matchAll(pattern)].map(({ 1: word = "", 2: value, index: at }) => {
    for (
      let length = lines[index]?.length ?? Infinity;
      at > start + length;
      length = lines[++index]?.length ?? Infinity
    )
      start += length + 1;
    const { path = "", line = 1, column = 1 } = cards[index] ?? {};
    return { path, line, column: column + at - start, word, value: value?.trim() };
  });
}

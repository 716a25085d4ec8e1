import { memoize } from "./memoize.ts";

/** Returns at most `length` UTF-16 units from the start of `text`, never half a character. */
export function head(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
}

/** Returns `text` on one line, ending in "…" if it was longer than `length`. */
export function toOneLine(text: string, length = 200): string {
  const line = head(text, length * 4)
    .replaceAll(/\s+/g, " ")
    .trim();
  return line.length > length || text.length > length * 4 ? `${head(line, length - 1)}…` : line;
}

/** Returns a rough count, for when no server has given one. */
export function estimateTokens(characters: number): number {
  return Math.ceil(characters / 4);
}

/** Returns the length of the JSON of a value that never changes. */
export const measureJson = memoize((value: object) => JSON.stringify(value).length);

/** Writes a whole number as "1,234". `toLocaleString` would do, but its first call loads the locale, which takes 10 ms. */
export function formatNumber(count: number): string {
  return String(count).replaceAll(/\B(?=(\d{3})+$)/g, ",");
}

/** Writes a count with its noun, as in "1 turn" and "2 turns". */
export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Returns the first few of `names`, and how many more there are. */
export function listSome(names: readonly string[], most = 10): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

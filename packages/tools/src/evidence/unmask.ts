import { KEY_MASK } from "@ancalagon/contracts";
import { comparable } from "./range.ts";

/** What a mask can stand for: one long run of characters with no space in it. */
const KEY = /^\S{8,4096}$/;
const MOST_TRIES = 100;

/** Returns the end of `parts` in `text`, if each follows a key from `start` on. */
function findEnd(text: string, parts: readonly string[], start: number): number | undefined {
  let end = start;
  for (const part of parts) {
    const next = part === "" ? end + text.slice(end).search(/\s|$/) : text.indexOf(part, end + 1);
    if (next === -1 || !KEY.test(text.slice(end, next))) return undefined;
    end = next + part.length;
  }
  return end;
}

/** A model is shown a mask in place of a key, and quotes what it was shown. Returns the quote as `range` has it, if it does. */
export function unmask(range: string, quote: string): string {
  const [first = "", ...rest] = comparable(quote).split(KEY_MASK);
  if (rest.length === 0 || range.includes(quote)) return quote;
  const text = comparable(range);
  let start = text.indexOf(first);
  for (let tries = 0; start !== -1 && tries < MOST_TRIES; tries++) {
    const end = findEnd(text, rest, start + first.length);
    if (end !== undefined) return text.slice(start, end);
    start = text.indexOf(first, start + 1);
  }
  return quote;
}

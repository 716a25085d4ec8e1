/** At most `length` UTF-16 units from the start of `text`, never half a character. */
export function head(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
}

/** `text` on one line, ending in "…" if it was longer than `length`. */
export function gist(text: string, length = 200): string {
  const line = head(text, length * 4)
    .replaceAll(/\s+/g, " ")
    .trim();
  return line.length > length || text.length > length * 4 ? `${head(line, length - 1)}…` : line;
}

/** A rough count for when no server has given one. */
export function estimateTokens(characters: number): number {
  return Math.ceil(characters / 4);
}

/** A whole number as "1,234". `toLocaleString` would do, but its first call loads the locale, which takes 10 ms. */
export function grouped(count: number): string {
  return String(count).replaceAll(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 turn", "2 turns". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** What stands in the place of a key, in all that is stored or sent to a model. */
export const KEY_MASK = "[key withheld]";

/** So many characters from either end of a key are taken for the key, since a limit on length may have cut it. */
const KEY_PIECE = 16;

/** The start of a path, an address or a phrase is shared by much that is no secret. */
const NOT_ONE_TOKEN = /^\/|:\/\/|\s/;

function withoutPieces(text: string, key: string): string {
  if (key.length <= KEY_PIECE || NOT_ONE_TOKEN.test(key)) return text;
  if (!text.includes(key.slice(0, KEY_PIECE)) && !text.includes(key.slice(-KEY_PIECE))) return text;
  const lengths = Array.from({ length: key.length - KEY_PIECE }, (_, cut) => key.length - 1 - cut);
  const pieces = lengths.flatMap((length) => [key.slice(0, length), key.slice(-length)]);
  return pieces.reduce((rest, piece) => rest.replaceAll(piece, KEY_MASK), text);
}

/** `text` without the keys in it, also as JSON writes them or cut short, so that none is stored or sent to a model. */
export function withholding(secrets: readonly string[], text: string): string {
  const keys = [...new Set(secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]))]
    .filter((key) => key !== "")
    .toSorted((a, b) => b.length - a.length);
  const withoutWholes = keys.reduce((rest, key) => rest.replaceAll(key, KEY_MASK), text);
  return keys.reduce(withoutPieces, withoutWholes);
}

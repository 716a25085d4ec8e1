import { isRecord, toJson } from "@ancalagon/contracts";

// This is the one rule by which keys are kept out of what is stored, shown or sent to a model.

/** These are the keys to mask. */
export type Secrets = readonly string[];

/** This stands in the place of a key, in all that is stored or sent to a model. */
export const KEY_MASK = "[key withheld]";

/** So many characters from either end of a key are taken for the key, since a limit on length may have cut it. */
const KEY_PIECE = 16;

/** The start of a path, an address or a phrase is shared by much that is no secret. */
const NOT_ONE_TOKEN = /^\/|:\/\/|\s/;

function maskPieces(text: string, key: string): string {
  if (key.length <= KEY_PIECE || NOT_ONE_TOKEN.test(key)) return text;
  if (!text.includes(key.slice(0, KEY_PIECE)) && !text.includes(key.slice(-KEY_PIECE))) return text;
  const lengths = Array.from({ length: key.length - KEY_PIECE }, (_, cut) => key.length - 1 - cut);
  const pieces = lengths.flatMap((length) => [key.slice(0, length), key.slice(-length)]);
  return pieces.reduce((rest, piece) => rest.replaceAll(piece, KEY_MASK), text);
}

/** Returns `text` without the keys in it, also where JSON has escaped one or a limit has cut one short. */
export function mask(secrets: Secrets, text: string): string {
  const keys = [...new Set(secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]))]
    .filter((key) => key !== "")
    .toSorted((a, b) => b.length - a.length);
  const maskWholes = (part: string) => keys.reduce((rest, key) => rest.replaceAll(key, KEY_MASK), part);
  // Text may be masked twice on its way, and a key may be a word of the mask.
  const parts = text.split(KEY_MASK);
  return parts.map((part) => keys.reduce(maskPieces, maskWholes(part))).join(KEY_MASK);
}

/** Masks what a person or a model wrote. A short secret made only of letters is left alone there, since it may be a word. */
export function maskWords(secrets: Secrets, text: string): string {
  const unlikeWords = secrets.filter((secret) => !/^\p{L}{1,15}$/u.test(secret));
  return mask(unlikeWords, text);
}

/** Returns `value` itself if it holds no secret, and otherwise its JSON form with every string masked. */
export function maskValue(secrets: Secrets, value: unknown): unknown {
  if (secrets.length === 0 || value === undefined) return value;
  const json = toJson(value);
  if (maskWords(secrets, json) === json) return value;
  return JSON.parse(json, (_, item: unknown) => {
    if (typeof item === "string") return maskWords(secrets, item);
    if (!isRecord(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([name, field]) => [maskWords(secrets, name), field]));
  });
}

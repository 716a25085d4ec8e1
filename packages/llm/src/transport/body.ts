import { isRecord } from "@ancalagon/contracts";

/** Writes JSON in which half a character, which some servers cannot parse, has become U+FFFD. */
export function toWellFormedJson(value: unknown): string {
  // JSON.stringify writes a surrogate as an escape only when it stands alone.
  const json = JSON.stringify(value);
  if (!json.includes("\\ud")) return json;
  return json.replaceAll(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === "\\\\" ? escape : "\uFFFD"));
}

/** Returns true if two values give the same JSON. It is quick, because comparing a string with itself does not read it. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (!isRecord(a) || !isRecord(b) || "toJSON" in a) return false;
  const [ours, theirs] = [Object.keys(a), Object.keys(b)];
  return ours.length === theirs.length && ours.every((key, at) => key === theirs[at] && isSame(a[key], b[key]));
}

/** A request's JSON, in pieces. To join a long history into one buffer for each request would cost more than to send it. */
export type RequestBody = readonly Buffer[];

/** This many items of a list make one piece. */
const PAGE_LENGTH = 16;

interface BodyPage {
  readonly items: readonly unknown[];
  readonly bytes: Buffer;
}

const comma = (index: number) => (index === 0 ? "" : ",");

/** Turns one request after another into JSON. Each repeats most of the last, so pages of its lists are written only once. */
export function createBodyWriter(): (body: object) => RequestBody {
  const lists = new Map<string, readonly BodyPage[]>();

  function writeValue(key: string, value: unknown): RequestBody {
    if (!Array.isArray(value)) return [Buffer.from(toWellFormedJson(value))];
    const pages = Array.from({ length: Math.ceil(value.length / PAGE_LENGTH) }, (_, index): BodyPage => {
      const items = value.slice(index * PAGE_LENGTH, (index + 1) * PAGE_LENGTH);
      const known = lists.get(key)?.[index];
      if (known && isSame(known.items, items)) return known;
      return { items, bytes: Buffer.from(comma(index) + toWellFormedJson(items).slice(1, -1)) };
    });
    lists.set(key, pages);
    return [Buffer.from("["), ...pages.map(({ bytes }) => bytes), Buffer.from("]")];
  }

  return (body) => {
    const fields = Object.entries(body)
      .filter(([, value]) => value !== undefined)
      .flatMap(([key, value], index) => [
        Buffer.from(`${comma(index)}${toWellFormedJson(key)}:`),
        writeValue(key, value),
      ]);
    return [Buffer.from("{"), ...fields.flat(), Buffer.from("}")];
  };
}

import { isRecord } from "@ancalagon/contracts";

/** JSON in which half a character, which some servers cannot parse, has become U+FFFD. */
export function wellFormedJson(value: unknown): string {
  // JSON.stringify writes a surrogate as an escape only when it stands alone.
  const json = JSON.stringify(value);
  if (!json.includes("\\ud")) return json;
  return json.replaceAll(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === "\\\\" ? escape : "\uFFFD"));
}

/** Whether two values give the same JSON. It is quick, because a string is seen to be itself without being read. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (!isRecord(a) || !isRecord(b) || "toJSON" in a) return false;
  const [ours, theirs] = [Object.keys(a), Object.keys(b)];
  return ours.length === theirs.length && ours.every((key, at) => key === theirs[at] && isSame(a[key], b[key]));
}

interface Written {
  readonly item: unknown;
  readonly bytes: Buffer;
}

const comma = (index: number) => (index === 0 ? "" : ",");

/** Turns one request after another into JSON. Each repeats most of the last, so items of its lists are written only once. */
export function bodyWriter(): (body: object) => Buffer {
  const lists = new Map<string, readonly Written[]>();

  function piecesOf(key: string, value: unknown): Buffer[] {
    if (!Array.isArray(value)) return [Buffer.from(wellFormedJson(value))];
    const before = lists.get(key) ?? [];
    const written = value.map((item: unknown, index): Written => {
      const known = before[index];
      if (known && isSame(known.item, item)) return known;
      return { item, bytes: Buffer.from(comma(index) + wellFormedJson(item ?? null)) };
    });
    lists.set(key, written);
    return [Buffer.from("["), ...written.map(({ bytes }) => bytes), Buffer.from("]")];
  }

  return (body) => {
    let pieces: Buffer[] = [Buffer.from("{")];
    for (const [key, value] of Object.entries(body)) {
      if (value === undefined) continue;
      pieces = pieces.concat(Buffer.from(`${comma(pieces.length - 1)}${wellFormedJson(key)}:`), piecesOf(key, value));
    }
    return Buffer.concat([...pieces, Buffer.from("}")]);
  };
}

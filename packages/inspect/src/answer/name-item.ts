import { isRecord } from "@ancalagon/contracts";

const NAME_KEYS = ["id", "name", "title", "key"];

const isName = (value: unknown) => typeof value === "string" || typeof value === "number";

/** Returns a record's id or name, if it has one. */
export function findName(item: Readonly<Record<string, unknown>>): string | undefined {
  return NAME_KEYS.map((key) => item[key])
    .find(isName)
    ?.toString();
}

/** Returns what a record is known by: its id or name, the ends of an edge, its quote, or else its text under `textKey` or its first. */
export function nameItem(item: unknown, textKey = ""): string | undefined {
  if (!isRecord(item)) return undefined;
  const own = findName(item);
  if (own !== undefined) return own;
  if (isName(item.from) && isName(item.to)) return `${item.from} → ${item.to}`;
  return [item.quote, item[textKey], ...Object.values(item)].find((field) => typeof field === "string");
}

import { isRecord, toOneLine, type JsonSchema } from "@ancalagon/contracts";
import { findParts, stepInto, type Position } from "./position.ts";

/** An unknown key would be dropped, or passed to a tool that does not expect it. */
export interface UnknownKey {
  readonly place: string;
  /** These are the keys that its object may have. */
  readonly known: readonly string[];
}

/** Each of these, unless it is false, can let in a key that `properties` does not list. */
const OPENERS = [
  "additionalProperties",
  "unevaluatedProperties",
  "patternProperties",
  "if",
  "dependentSchemas",
  "dependencies",
];

/** Returns the keys that an object may have, or undefined if its schema allows any or lists none. */
function listKeys(parts: readonly JsonSchema[]): string[] | undefined {
  const lists = parts.map(({ properties }) => properties).filter(isRecord);
  if (lists.length === 0 || parts.some((part) => OPENERS.some((keyword) => part[keyword]))) return undefined;
  const required = parts.flatMap((part) => (Array.isArray(part.required) ? part.required.map(String) : []));
  return [...new Set([...lists.flatMap(Object.keys), ...required])];
}

/** Finds the keys, at any depth, that a value's schema does not know. */
export function findUnknownKeys(value: unknown, position: Position): UnknownKey[] {
  if (typeof value !== "object" || value === null || position.schemas.length === 0) return [];
  const parts = findParts(value, position, "fitting");
  if (Array.isArray(value)) return value.flatMap((item, at) => findUnknownKeys(item, stepInto(position, parts, at)));
  const known = listKeys(parts);
  // Models often send null for the keys of a union's other choices, and nothing is lost with those.
  const isOfAnotherChoice = (key: string) => listKeys(findParts(value, position, "all"))?.includes(key);
  return Object.entries(value).flatMap(([key, item]) => {
    if (!known || known.includes(key)) return findUnknownKeys(item, stepInto(position, parts, key));
    return item === null && isOfAnotherChoice(key) ? [] : [{ place: [...position.path, key].join("."), known }];
  });
}

/** Returns one line for the model, which names the keys that it can use. */
export function describeUnknownKey({ place, known }: UnknownKey): string {
  const advice = known.length > 0 ? `The keys here are: ${known.join(", ")}` : "None is taken here";
  return `${toOneLine(place, 100)}: not a known key. ${advice}`;
}

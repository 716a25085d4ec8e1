import { findDepthFault, isRecord, parseJson, Refusal, toOneLine, TOP_LEVEL } from "@ancalagon/contracts";
import * as v from "valibot";
import { findParts, hasShape, listTypes, stepInto, type Position } from "./position.ts";

/** Finds a whole number in some JSON that parsing would round, as it does a 64-bit address. */
export function findRoundedNumber(json: string): string | undefined {
  let rounded: string | undefined;
  const look = (_: string, value: unknown, { source = "" }: { source?: string } = {}) => {
    if (/^-?\d{16,21}$/.test(source) && String(value) !== source) rounded = source;
    return value;
  };
  if (/\d{16}/.test(json)) JSON.parse(json, look);
  return rounded;
}

/** Reads a decimal or 0x number, unless it would be rounded or has a leading zero, which could mean octal. */
function readNumber(text: string): number | undefined {
  const number = Number(text);
  if (/^(0x[\da-f]+|-?(0|[1-9]\d*)(\.0+)?)$/i.test(text)) return Number.isSafeInteger(number) ? number : undefined;
  const [, fraction] = /^(-?\d+\.\d*[1-9])0*$/.exec(text) ?? [];
  return fraction === String(number) ? number : undefined;
}

function readStructure(text: string, { path }: Position): unknown {
  const fault = findDepthFault(text, path.length);
  if (fault !== undefined) throw new Refusal(`${toOneLine(path.join("."), 100) || TOP_LEVEL}: ${fault}`);
  const parsed = parseJson(v.unknown(), text);
  const isExact = parsed.kind === "valid" && typeof parsed.value === "object" && !findRoundedNumber(text);
  return isExact ? parsed.value : text;
}

function decodeString(text: string, position: Position): unknown {
  const parts = findParts(text, position, "fitting");
  if (parts.every((part) => hasShape(text, part))) return text;
  const types = parts.flatMap(listTypes);
  const word = text.trim();
  if (types.includes("boolean") && /^(true|false)$/i.test(word)) return word.toLowerCase() === "true";
  const number = types.includes("number") ? readNumber(word) : undefined;
  return number ?? (types.includes("array") || types.includes("object") ? readStructure(text, position) : text);
}

/** Reads each string in `value` that its schema cannot take as the number, boolean, array or object it spells. */
export function decodeStrings(value: unknown, position: Position): unknown {
  if (position.schemas.length === 0) return value;
  const found = typeof value === "string" ? decodeString(value, position) : value;
  if (!isRecord(found) && !Array.isArray(found)) return found;
  const parts = findParts(found, position, "fitting");
  const decodeAt = (item: unknown, key: string | number) => decodeStrings(item, stepInto(position, parts, key));
  if (Array.isArray(found)) return found.map(decodeAt);
  return Object.fromEntries(Object.entries(found).map(([key, item]) => [key, decodeAt(item, key)]));
}

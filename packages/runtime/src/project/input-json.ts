import { parseGivenJson, toOneLine, TOP_LEVEL, type Parsed } from "@ancalagon/contracts";
import * as v from "valibot";

const MOST_NAMED = 10;

/** Stands in for a number that would not be written back with the value that it was given. */
class ChangedNumber {
  readonly written: string;

  constructor(written: string) {
    this.written = written;
  }
}

/** Spells a number so that equal values look the same: 1.50 and 15e-1 both give "15e-1". The sign is left out. */
function normalize(number: string): string {
  const [, whole = "", fraction = "", exponent = "0"] = /(\d+)(?:\.(\d+))?(?:e(.+))?/i.exec(number) ?? [];
  const digits = (whole + fraction).replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return end === 0 ? "0" : `${digits.slice(0, end)}e${Number(exponent) - fraction.length + digits.length - end}`;
}

/** Returns whether the number that was parsed from `source` has another value than was written. */
export function isRounded(value: number, source: string): boolean {
  return !Number.isFinite(value) || normalize(source) !== normalize(String(value));
}

function markIfChanged(_key: string, value: unknown, { source }: { source?: string } = {}): unknown {
  if (typeof value !== "number" || source === undefined) return value;
  return isRounded(value, source) ? new ChangedNumber(source) : value;
}

function describeChanges(value: unknown, place: string): string[] {
  if (value instanceof ChangedNumber) {
    const where = toOneLine(place.replace(/^\./, "")) || TOP_LEVEL;
    return [
      `${where}: ${toOneLine(value.written, 60)} would become ${Number(value.written)}; put it in quotes to keep it`,
    ];
  }
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    describeChanges(inner, Array.isArray(value) ? `${place}[${key}]` : `${place}.${key}`),
  );
}

/** Parses the JSON that a person gives a task as its input. What could not be passed on unchanged is a fault. */
export function parseInputJson(text: string): Parsed<unknown> {
  const parsed = parseGivenJson(v.unknown(), text);
  if (parsed.kind === "invalid") return parsed;
  const changes = describeChanges(JSON.parse(text, markIfChanged), "");
  if (changes.length === 0) return parsed;
  const more = changes.length > MOST_NAMED ? [`and ${changes.length - MOST_NAMED} more`] : [];
  const lines = [
    "not passed on, because a number in it cannot be held exactly:",
    ...changes.slice(0, MOST_NAMED),
    ...more,
  ];
  return { kind: "invalid", faults: [lines.join("\n")] };
}

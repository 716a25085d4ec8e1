import type { Entry } from "../cobol/entry.ts";
import type { FieldType } from "./field.ts";

/** An elementary item has this type and so many bytes. With SYNC it starts at a multiple of `boundary`. */
export interface Storage {
  readonly type: FieldType;
  readonly size: number;
  readonly boundary?: number;
  /** This says why the size is not known. */
  readonly fault?: string;
}

/** Turns a number or a constant's name into a count, or else NaN. */
export type Evaluate = (count: string) => number;

const MOST_DIGITS = 38;

const fail = (fault: string): Storage => ({ type: { type: "opaque" }, size: 0, fault });

const native = (size: number, sign?: "trailing"): Storage => ({
  type: { type: "binary", scale: 0, sign, is_native: true },
  size,
  boundary: Math.min(size, 4),
});
const float = (size: number): Storage => ({ type: { type: "float", is_native: true }, size, boundary: size });
const pointer = (size: number): Storage => ({ type: { type: "opaque" }, size, boundary: 4 });

/** These usages need no picture. Pointers have the size that they have in a 31-bit program. */
const UNPICTURED = new Map<string | undefined, Storage>([
  ["COMP-1", float(4)],
  ["FLOAT-SHORT", float(4)],
  ["COMP-2", float(8)],
  ["FLOAT-LONG", float(8)],
  ["PROCEDURE-POINTER", pointer(8)],
  ...["INDEX", "POINTER", "POINTER-32", "FUNCTION-POINTER", "PROGRAM-POINTER"].map(
    (usage) => [usage, pointer(4)] as const,
  ),
  ...["CHAR", "SHORT", "LONG", "DOUBLE"].flatMap((name, power) => [
    [`BINARY-${name}`, native(2 ** power, "trailing")] as const,
    [`BINARY-${name} UNSIGNED`, native(2 ** power)] as const,
  ]),
]);

/** Counts the symbols of a picture. Returns undefined if it is not one. */
function countSymbols(picture: string, evaluate: Evaluate) {
  const runs = [...picture.matchAll(/(CR|DB|[^()])(?:\(([^()]+)\))?|[()]/g)].map(([, symbol = "(", count]) => ({
    symbol,
    count: count === undefined ? symbol.length : evaluate(count),
  }));
  if (
    runs.length === 0 ||
    runs.some(({ symbol, count }) => !(count > 0) || !/CR|DB|[\p{Sc}ABEGNPSUVXZ90/,.+*-]/u.test(symbol))
  )
    return undefined;
  const sum = (symbols: RegExp, from = 0) =>
    runs.slice(from).reduce((total, { symbol, count }) => total + (symbols.test(symbol) ? count : 0), 0);
  const shape = runs.map(({ symbol }) => symbol.charAt(0)).join("");
  // A P is a digit that is not stored. Leading ones put the point before them, and trailing ones after.
  const point = /^S?V?P/.test(shape) ? 0 : shape.indexOf("V");
  const scale = /9P/.test(shape) ? -sum(/P/) : point < 0 ? 0 : sum(/[9P]/, point);
  return { shape, digits: sum(/9/), scale, positions: sum(/[^SVP]/) };
}

type Symbols = NonNullable<ReturnType<typeof countSymbols>>;

/** Returns the fewest bytes that hold any number of so many digits. */
const countBytes = (digits: number, isSigned: boolean) => Math.ceil((digits * Math.log2(10) + Number(isSigned)) / 8);

function describeNumber({ shape, digits, scale }: Symbols, { usage, sign: clause, isBlankWhenZero }: Clauses): Storage {
  if (digits > MOST_DIGITS) return fail(`a number has at most ${MOST_DIGITS} digits`);
  const sign = shape.startsWith("S") ? "trailing" : undefined;
  const number = { digits, scale, sign } as const;
  if (usage === "COMP-3" || usage === "PACKED-DECIMAL" || usage === "COMP-6") {
    const is_signless = (usage === "COMP-6" && !sign) || undefined;
    return { type: { type: "packed", ...number, is_signless }, size: Math.ceil((digits + Number(!is_signless)) / 2) };
  }
  if (usage === "COMP-X") return { type: { type: "binary", ...number }, size: countBytes(digits, sign !== undefined) };
  if (usage === undefined || usage === "DISPLAY") {
    const place =
      sign && (`${clause?.isLeading ? "leading" : "trailing"}${clause?.isSeparate ? " separate" : ""}` as const);
    const type = { type: "zoned", digits, scale, sign: place, is_blank_when_zero: isBlankWhenZero } as const;
    return { type, size: digits + Number(place?.endsWith("separate") ?? false) };
  }
  // IBM's compiler has no longer binary numbers than of 18 digits. Others give those the fewest bytes.
  const size = digits <= 4 ? 2 : digits <= 9 ? 4 : digits <= 18 ? 8 : countBytes(digits, true);
  return {
    type: { type: "binary", ...number, is_native: usage === "COMP-5" || undefined },
    size,
    boundary: Math.min(size, 4),
  };
}

/** An item has these clauses itself, or from a group around it. */
export type Clauses = Pick<Entry, "picture" | "usage" | "sign" | "isBlankWhenZero">;

function describeText({ shape, positions }: Symbols, { usage = "DISPLAY", picture }: Clauses): Storage {
  if (usage === "DISPLAY-1" || shape.includes("G")) return { type: { type: "opaque" }, size: positions * 2 };
  if (usage === "NATIONAL" || shape.includes("N")) return { type: { type: "national" }, size: positions * 2 };
  if (usage === "UTF-8" || shape.includes("U")) return { type: { type: "opaque" }, size: positions * 4 };
  if (usage === "DISPLAY") return { type: { type: /^[AX9]+$/.test(shape) ? "text" : "edited" }, size: positions };
  if (!/^X+$/.test(shape) || !/COMP-[X5]/.test(usage) || positions > 16)
    return fail(`PIC ${picture} cannot be ${usage}`);
  return { type: { type: "binary", scale: 0, is_native: usage === "COMP-5" || undefined }, size: positions };
}

/** Gives an elementary item the size that IBM's compiler does. */
export function describeStorage(clauses: Clauses, evaluate: Evaluate): Storage {
  const { picture, usage } = clauses;
  const fixed = UNPICTURED.get(usage);
  if (fixed) return fixed;
  if (picture === undefined) return fail("it has no PICTURE, and no items below it");
  const symbols = countSymbols(picture, evaluate);
  if (!symbols) return fail(`PIC ${picture} is not a picture that is known here`);
  if (usage === "NATIONAL" && /[SVP]/.test(symbols.shape))
    return fail("a national number with a sign or a scale is not read");
  const isNumber = /^S?[9VP]+$/.test(symbols.shape) && symbols.digits > 0 && usage !== "NATIONAL";
  return isNumber ? describeNumber(symbols, clauses) : describeText(symbols, clauses);
}

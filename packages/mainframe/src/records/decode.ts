import type { Charset } from "./charset.ts";
import type { FieldType } from "./field.ts";

/** Returns what a field's bytes say, or undefined if they are not valid. A number is written in full, as decimal text. */
export type Decode = (bytes: Uint8Array) => string | undefined;

/** This says which kind of machine wrote COMP-5 and floating-point fields. */
export type Machine = "ibm" | "intel";

export const toHex = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("hex");

/** Puts the point in, and takes leading zeros out. */
function formatNumber(digits: string, isNegative: boolean, scale = 0): string {
  const first = digits.search(/[^0]/);
  const bare = first < 0 ? "" : digits.slice(first);
  const sign = isNegative && bare !== "" ? "-" : "";
  if (scale <= 0) return bare === "" ? "0" : sign + bare + "0".repeat(-scale);
  const padded = bare.padStart(scale + 1, "0");
  return `${sign}${padded.slice(0, -scale)}.${padded.slice(-scale)}`;
}

/**
 * A digit that also carries the sign is one of these bytes. EBCDIC puts the sign in the upper half. A file that was converted from
 * EBCDIC has the letters that those bytes stand for, and compilers for ASCII write p to y for a negative number.
 */
const OVERPUNCHED = new Map<number, { digit: number; isNegative: boolean }>();
for (let digit = 0; digit < 10; digit++) {
  for (const zone of [0xa0, 0xb0, 0xc0, 0xd0, 0xe0])
    OVERPUNCHED.set(zone + digit, { digit, isNegative: zone === 0xb0 || zone === 0xd0 });
  OVERPUNCHED.set("{ABCDEFGHI".charCodeAt(digit), { digit, isNegative: false });
  OVERPUNCHED.set("}JKLMNOPQR".charCodeAt(digit), { digit, isNegative: true });
  OVERPUNCHED.set("pqrstuvwxy".charCodeAt(digit), { digit, isNegative: true });
}

function decodeZoned({ sign, scale, is_blank_when_zero }: FieldType, { isEbcdic, space }: Charset): Decode {
  const [zero, plus, minus] = isEbcdic ? [0xf0, 0x4e, 0x60] : [0x30, 0x2b, 0x2d];
  const [isLeading, isSeparate] = [sign?.startsWith("leading"), sign?.endsWith("separate")];
  return (bytes) => {
    if (is_blank_when_zero && bytes.every((byte) => byte === space)) return formatNumber("", false, scale);
    const signAt = sign === undefined ? -1 : isLeading ? 0 : bytes.length - 1;
    let [digits, isNegative] = ["", false];
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at] ?? 0;
      if (at === signAt && isSeparate) {
        if (byte !== plus && byte !== minus) return undefined;
        isNegative = byte === minus;
      } else if (byte >= zero && byte <= zero + 9) digits += byte - zero;
      else {
        const punched = at === signAt && byte > 0x7f === isEbcdic ? OVERPUNCHED.get(byte) : undefined;
        if (!punched) return undefined;
        [digits, isNegative] = [digits + punched.digit, punched.isNegative];
      }
    }
    return formatNumber(digits, isNegative, scale);
  };
}

function decodePacked({ sign, scale, digits: count = 0, is_signless }: FieldType): Decode {
  const form = is_signless ? /^(\d+)$/ : sign ? /^(\d+)(?:[acef]|([bd]))$/ : /^(\d+)[acef]$/;
  return (bytes) => {
    const [, digits, minus] = form.exec(toHex(bytes)) ?? [];
    // An even count of digits leaves half a byte over, which must be zero.
    if (digits === undefined || (digits.length > count && !digits.startsWith("0"))) return undefined;
    return formatNumber(digits, minus !== undefined, scale);
  };
}

function decodeBinary({ sign, scale }: FieldType, isReversed: boolean): Decode {
  return (bytes) => {
    const unsigned = BigInt(`0x${toHex(isReversed ? Uint8Array.from(bytes).toReversed() : bytes)}`);
    const value = sign ? BigInt.asIntN(bytes.length * 8, unsigned) : unsigned;
    return formatNumber(String(value < 0n ? -value : value), value < 0n, scale);
  };
}

/** IBM's form has a sign, a power of 16, and a fraction. */
function readHexFloat(bytes: Uint8Array): number {
  const [first = 0] = bytes;
  const fraction = Number(BigInt(`0x${toHex(bytes.subarray(1))}`)) / 2 ** (8 * (bytes.length - 1));
  return (first & 0x80 ? -fraction : fraction) * 16 ** ((first & 0x7f) - 64);
}

function decodeFloat(machine: Machine): Decode {
  return (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const value =
      machine === "ibm"
        ? readHexFloat(bytes)
        : bytes.length === 4
          ? view.getFloat32(0, true)
          : view.getFloat64(0, true);
    return Number.isFinite(value) ? String(value) : undefined;
  };
}

function dropBlanks(bytes: Uint8Array, space: number): Uint8Array {
  let end = bytes.length;
  while (bytes[end - 1] === space) end--;
  return end === bytes.length ? bytes : bytes.subarray(0, end);
}

const decodeNational: Decode = (bytes) => {
  const text = new TextDecoder("utf-16be").decode(bytes);
  return text.includes("\uFFFD") ? undefined : text.trimEnd();
};

/** Returns the function that reads a field. Text loses its trailing blanks, and what is opaque is given in hex. */
export function chooseDecoder(field: FieldType, charset: Charset, machine: Machine): Decode {
  switch (field.type) {
    case "zoned":
      return decodeZoned(field, charset);
    case "packed":
      return decodePacked(field);
    case "binary":
      return decodeBinary(field, field.is_native === true && machine === "intel");
    case "float":
      return decodeFloat(machine);
    case "national":
      return decodeNational;
    case "opaque":
      return toHex;
    default:
      return (bytes) => charset.decode(dropBlanks(bytes, charset.space));
  }
}

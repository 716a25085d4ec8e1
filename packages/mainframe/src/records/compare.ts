import { Refusal, toOneLine } from "@ancalagon/contracts";
import type { Charset } from "./charset.ts";
import { isNumeric, type Field } from "./field.ts";

/** This is a text or a number, or else the very bytes that a field is to have. */
export type Literal = string | Uint8Array;

/** Says whether a field is below, at or above something, by its value and its bytes. It gives undefined if it needs a valid value. */
export type Compare = (value: string | undefined, bytes: Uint8Array) => number | undefined;

/** No field has more decimal places. */
const MOST_SCALE = 80;

function toScaled(number: string): bigint | undefined {
  const [, whole, fraction = ""] = /^([+-]?\d*)(?:\.(\d+))?$/.exec(number) ?? [];
  if (!/\d/.test(number) || whole === undefined) return undefined;
  return BigInt(whole + fraction.slice(0, MOST_SCALE).padEnd(MOST_SCALE, "0"));
}

const order = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);

/** Returns what a literal or a figurative constant of COBOL means for a field. Any other word gives undefined. */
export function readLiteral(written: string, field: Field, { space }: Charset): Literal | undefined {
  const { size } = field;
  const [, all, hex, quote = "", text] = /^(ALL\s+)?(X)?(["'])(.*)\3$/is.exec(written) ?? [];
  const word = written.toUpperCase().replace(/^ALL\s+|E?S$/g, "");
  if (text === undefined) {
    const byte = new Map([
      ["SPAC", space],
      ["LOW-VALU", 0],
      ["HIGH-VALU", 0xff],
    ]).get(word.replace(/E$/, ""));
    if (byte !== undefined && (byte !== space || isNumeric(field))) return Buffer.alloc(size, byte);
    if (word === "ZERO") return "0".repeat(isNumeric(field) ? 1 : size);
    return byte === space ? "" : toScaled(written) === undefined ? undefined : written;
  }
  if (hex && !/^(?:[\da-f]{2})+$/i.test(text)) return undefined;
  if (hex) return Buffer.from(text.padEnd(size * 2, all ? text : space.toString(16)), "hex");
  const plain = text.replaceAll(quote + quote, quote);
  return all ? plain.padEnd(size, plain) : plain;
}

export function compareWith(field: Field, wanted: Literal, charset: Charset): Compare {
  if (typeof wanted !== "string") return (_, bytes) => Buffer.compare(bytes, wanted);
  if (!isNumeric(field)) {
    const collate = (text: string) => charset.collate(text.padEnd(Math.max(field.size, wanted.length)));
    const other = collate(wanted);
    return (value) => (value === undefined ? undefined : order(collate(value), other));
  }
  const scaled = toScaled(wanted.trim());
  if (scaled === undefined)
    throw new Refusal(`where: ${field.name} is a number, and "${toOneLine(wanted, 40)}" is not.`);
  const compare = (value: string) =>
    field.type === "float" ? order(Number(value), Number(wanted)) : order(toScaled(value), scaled);
  return (value) => (value === undefined ? undefined : compare(value));
}

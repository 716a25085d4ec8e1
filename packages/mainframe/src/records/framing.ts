import * as v from "valibot";
import type { Charset } from "./charset.ts";

/** A prefix has `size` bytes, of which two from `at` on are a length and any others are zero. */
const Prefix = v.object({
  size: v.number(),
  at: v.number(),
  is_little_endian: v.boolean(),
  counts_itself: v.boolean(),
});
export type Prefix = v.InferOutput<typeof Prefix>;

/** This says where one record ends and the next starts. */
export const Framing = v.variant("kind", [
  /** A line ending of `gap` bytes follows each record. */
  v.object({ kind: v.literal("fixed"), length: v.number(), gap: v.number() }),
  v.object({ kind: v.literal("lines") }),
  /** With `is_blocked`, each run of records has a prefix too. */
  v.object({ kind: v.literal("prefixed"), prefix: Prefix, is_blocked: v.boolean() }),
  /** Each record is as long as its own counters make it. */
  v.object({ kind: v.literal("counted") }),
]);
export type Framing = v.InferOutput<typeof Framing>;

/** These are places in the bytes at hand. `next` lies beyond those if the record is not all there. */
export interface Frame {
  readonly start: number;
  readonly end: number;
  readonly next: number;
  /** There is no record here, only a block's prefix or an empty line. */
  readonly isEmpty?: boolean;
}

/** Finds the record that starts at `at`. Returns undefined if none can. `isLast` says that the file ends with these bytes. */
export type FindFrame = (bytes: Uint8Array, at: number, isLast: boolean) => Frame | undefined;

const CARRIAGE_RETURN = 0x0d;

function findPrefixed({ size, at: from, is_little_endian, counts_itself }: Prefix): FindFrame {
  return (bytes, at) => {
    const start = at + size;
    if (start > bytes.length) return { start, end: start, next: start };
    const [a = 0, b = 0] = [bytes[at + from], bytes[at + from + 1]];
    const next = (counts_itself ? at : start) + (is_little_endian ? b * 256 + a : a * 256 + b);
    const isPadded = size === 2 || (bytes[at + 2 - from] === 0 && bytes[at + 3 - from] === 0);
    return isPadded && next >= start ? { start, end: next, next } : undefined;
  };
}

function findBlocked(find: FindFrame): FindFrame {
  let left = 0;
  return (bytes, at, isLast) => {
    const frame = find(bytes, at, isLast);
    if (!frame || frame.start > bytes.length) return frame;
    if (left === 0) {
      left = frame.end - frame.start;
      return { ...frame, next: frame.start, isEmpty: true };
    }
    if (frame.next - at > left) return undefined;
    // A record that is not all there will be asked for again.
    if (frame.next <= bytes.length) left -= frame.next - at;
    return frame;
  };
}

function findLine({ lineEnds }: Charset): FindFrame {
  const [one, other = one] = lineEnds;
  return (bytes, start, isLast) => {
    let stop = start;
    while (stop < bytes.length && bytes[stop] !== one && bytes[stop] !== other) stop++;
    const end = bytes[stop - 1] === CARRIAGE_RETURN && stop > start ? stop - 1 : stop;
    return { start, end, next: isLast ? Math.min(stop + 1, bytes.length) : stop + 1, isEmpty: end === start };
  };
}

function findFixed(length: number, gap: number, { lineEnds }: Charset): FindFrame {
  return (bytes, start, isLast) => {
    const end = start + length;
    // The last record may lack its line ending.
    const next = isLast && end === bytes.length ? end : end + gap;
    return next > end && next <= bytes.length && !lineEnds.includes(bytes[next - 1] ?? 0)
      ? undefined
      : { start, end, next };
  };
}

/** `measure` returns the length of the record that starts some bytes, by its counters, or undefined if those are not valid. */
export function makeFinder(
  framing: Framing,
  charset: Charset,
  measure: (bytes: Uint8Array) => number | undefined,
): FindFrame {
  if (framing.kind === "fixed") return findFixed(framing.length, framing.gap, charset);
  if (framing.kind === "lines") return findLine(charset);
  if (framing.kind === "prefixed")
    return framing.is_blocked ? findBlocked(findPrefixed(framing.prefix)) : findPrefixed(framing.prefix);
  return (bytes, start) => {
    const length = measure(bytes.subarray(start));
    return length ? { start, end: start + length, next: start + length } : undefined;
  };
}

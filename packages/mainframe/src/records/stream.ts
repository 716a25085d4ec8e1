import { formatCount, formatNumber, Refusal } from "@ancalagon/contracts";
import { flatten } from "./field.ts";
import type { Frame } from "./framing.ts";
import { openPlan, type RecordPlan } from "./plan.ts";
import type { Slots } from "./slots.ts";
import type { FieldValue, View } from "./view.ts";

export interface DataRecord {
  /** This counts the file's records from 1. */
  readonly number: number;
  readonly offset: number;
  readonly length: number;
  /** These are by name in upper case, with any subscripts: "AMOUNT(2)". Fillers and groups are left out. */
  readonly fields: Readonly<Record<string, FieldValue>>;
  /** This says how the record does not fit the layout. */
  readonly fault?: string;
}

/** This is kept up to date while a file is read. */
export interface Progress {
  /** This is the number of the last record that was come to. */
  number: number;
  /** So many records were passed over because a field that `where` tests is invalid in them. */
  undecided: number;
  isAtEnd: boolean;
}

export type ReadBytes = (offset: number, length: number) => Uint8Array | Promise<Uint8Array>;

/** No line or prefixed record is longer than this. */
const PAGE_BYTES = 2 ** 17;

/** After so many values the next page is asked for, which lets the reader stop. */
const MOST_PAGE_WORK = 200_000;

/** Each page is copied to one buffer. Pages that were kept while they are decoded would pile up until a full collection. */
function makePageReader(read: ReadBytes, size: number) {
  const page = new Uint8Array(size);
  return async (offset: number, most: number) => {
    const bytes = await read(offset, Math.min(size, most));
    page.set(bytes);
    return page.subarray(0, bytes.length);
  };
}

/** Returns a function that reads one record's values, and says how its length does not fit. */
function makeReader({ framing, layout, encoding }: RecordPlan, view: View) {
  const isUnicode = /^utf/i.test(encoding);
  // A table whose counter is elsewhere may be of any length.
  const isLoose = flatten(layout).some((field) => field.occurs?.depends_on !== undefined && !view.counters.has(field));
  return (bytes: Uint8Array, slots: Slots, number: number, offset: number): DataRecord => {
    const { length } = bytes;
    const isPadded = framing.kind === "lines" && !isLoose;
    const { fields, needed } = view.read(bytes, slots, offset, isPadded);
    const isShort = length < needed && !isLoose;
    // A record may be as long as its layout, whatever its counters say.
    const size = length === layout.size || framing.kind === "fixed" ? length : slots.size;
    // A character of several bytes pushes the fields after it out of their places, and blanks over the end.
    const isLong =
      length > size &&
      (bytes.subarray(size).some((byte) => byte !== view.space) || (isUnicode && bytes.some((byte) => byte > 0x7f)));
    if (slots.fault === undefined && !isShort && !isLong) return { number, offset, length, fields };
    const misfit = `It does not fit: it has ${formatCount(length, "byte")}, and the layout has ${formatNumber(isShort ? needed : size)}`;
    return { number, offset, length, fields, fault: slots.fault ?? misfit };
  };
}

function describeBreak({ framing, end }: RecordPlan, offset: number, frame: Frame | undefined): string {
  const expected = {
    fixed: "ends its line",
    lines: "has a line ending",
    prefixed: "has a valid length prefix",
    counted: "has valid counters",
  };
  const why =
    frame && offset + PAGE_BYTES > end
      ? `the last ${formatCount(end - offset, "byte")} are not a whole record`
      : `no record that ${expected[framing.kind]} starts there`;
  return `The file does not fit the layout from offset ${offset} on: ${why}.`;
}

/**
 * Yields the records that a plan asks for, and holds only a page of the file at a time. It throws a `Refusal` where the file stops
 * being records, unless the plan's `misfit` has said so.
 */
export async function* streamRecords(
  plan: RecordPlan,
  read: ReadBytes,
  progress: Progress = { number: 0, undecided: 0, isAtEnd: false },
): AsyncGenerator<DataRecord> {
  const { framing, layout, end, options } = plan;
  const { view, makeFinder } = openPlan(plan);
  const [find, readRecord] = [makeFinder(framing), makeReader(plan, view)];
  const { start: first = 1 } = options;
  const stride = framing.kind === "fixed" ? framing.length + framing.gap : 0;
  const longest = Math.max(stride, layout.size);
  const readPage = makePageReader(read, Math.min(PAGE_BYTES + 2 * longest, end));
  let { count: left = Infinity } = options;
  progress.number = stride > 0 ? Math.min(first - 1, Math.floor((end - plan.start) / stride)) : 0;
  let offset = plan.start + progress.number * stride;
  while (offset < end) {
    const bytes = await readPage(offset, end - offset);
    const isLast = offset + bytes.length >= end;
    let [at, work] = [0, 0];
    // A record's counters must be at hand before its length can be known.
    while (at < bytes.length - (isLast ? 0 : longest) && work < MOST_PAGE_WORK) {
      if (left === 0) return;
      const frame = find(bytes, at, isLast);
      if (frame && frame.next > bytes.length && at > 0) break;
      if (!frame || frame.next > bytes.length) {
        if (frame && plan.misfit !== undefined) return void (progress.isAtEnd = true);
        throw new Refusal(describeBreak(plan, offset + at, frame));
      }
      at = frame.next;
      if (frame.isEmpty || ++progress.number < first) continue;
      const own = bytes.subarray(frame.start, frame.end);
      const slots = view.findSlots(own);
      work += slots.slots.length;
      const passes = view.passes(own, slots);
      if (passes === undefined) progress.undecided++;
      if (!passes) continue;
      left--;
      yield readRecord(own, slots, progress.number, offset + frame.start);
    }
    if (at === 0) throw new Refusal("The file became shorter while it was read.");
    offset += at;
  }
  progress.isAtEnd = true;
}

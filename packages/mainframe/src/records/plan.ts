import { Count, formatCount, Ordinal, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { loadCharset, seemsEbcdic, type Charset } from "./charset.ts";
import { Field, flatten, isNamed } from "./field.ts";
import { findFraming } from "./find-framing.ts";
import { Framing, makeFinder, type FindFrame } from "./framing.ts";
import { View } from "./view.ts";
import { listTested, Where } from "./where.ts";

const Machine = v.picklist(["ibm", "intel"]);

export const RecordOptions = v.strictObject({
  /** This names a record, or one alternative of a REDEFINES. */
  record: v.optional(v.string()),
  encoding: v.optional(v.string()),
  /** Reading starts at this record of the file, and stops when `count` have been given. */
  start: v.optional(Ordinal),
  count: v.optional(Count),
  where: v.optional(Where),
  /** By default the file's own bytes tell. */
  format: v.optional(v.picklist(["fixed", "lines", "prefixed", "counted"])),
  /** Fixed records have this length. By default it is the layout's. */
  record_length: v.optional(v.pipe(Ordinal, v.maxValue(2 ** 24))),
  /** By default a file in EBCDIC is IBM's, and any other is Intel's. */
  machine: v.optional(Machine),
});
export type RecordOptions = v.InferOutput<typeof RecordOptions>;

/** A plan is plain data that says how one file is to be read. */
export const RecordPlan = v.object({
  layout: Field,
  options: RecordOptions,
  encoding: v.string(),
  machine: Machine,
  framing: Framing,
  /** The records lie between these offsets. A byte order mark and a closing line ending do not count. */
  start: Count,
  end: Count,
  /** This says how the file's size does not fit the layout. */
  misfit: v.optional(v.string()),
});
export type RecordPlan = v.InferOutput<typeof RecordPlan>;

export interface DataFile {
  readonly size: number;
  readonly read: (offset: number, length: number) => Uint8Array;
}

const SAMPLE_BYTES = 2 ** 18;

/** Returns one record. If several have the same storage, it has level 0 and holds them all as its alternatives. */
function chooseLayout(layouts: readonly Field[], { where }: RecordOptions): Field {
  const names = listTested(where);
  const has = (layout: Field, name: string) =>
    flatten(layout).some((one) => [one, ...one.conditions].some((it) => isNamed(it, name)));
  const isShared = layouts.slice(1).every(({ redefines }) => redefines !== undefined);
  const fitting = isShared ? layouts : layouts.filter((layout) => names.every((name) => has(layout, name)));
  const [first] = fitting;
  if (!first || (!isShared && fitting.length > 1)) {
    const listed = layouts.slice(0, 40).map(({ name, size }) => `${name} (${formatCount(size, "byte")})`);
    throw new Refusal(`The copybook has several records. Give \`record\`, as one of: ${listed.join(", ")}.`);
  }
  if (fitting.length === 1) return first;
  const size = fitting.reduce((most, layout) => Math.max(most, layout.size), 0);
  const { name, offset, path, line } = first;
  return {
    name,
    level: 0,
    offset,
    path,
    line,
    size,
    type: "group",
    conditions: [],
    fields: [{ ...first, redefines: undefined }, ...fitting.slice(1)],
  };
}

/** Returns what reads a plan's records: their view, and a maker of functions that find them. */
export function openPlan({
  layout,
  options,
  encoding,
  machine,
}: Pick<RecordPlan, "layout" | "options" | "encoding" | "machine">) {
  const charset = loadCharset(encoding);
  const view = new View(layout, { ...options, charset, machine });
  const measure = (bytes: Uint8Array) => {
    const { size, fault } = view.findSlots(bytes);
    return fault === undefined ? size : undefined;
  };
  return { view, makeFinder: (framing: Framing): FindFrame => makeFinder(framing, charset, measure) };
}

/** Refuses a file that is plainly in the other family of encodings, since its text would be read as nonsense with no error. */
function checkFamily(sample: Uint8Array, { isEbcdic, name }: Charset): void {
  if (seemsEbcdic(sample) !== !isEbcdic) return;
  const [family, advice] = isEbcdic ? ["ASCII", '"utf-8" or "latin1"'] : ["EBCDIC", '"cp037", or its own code page'];
  throw new Refusal(
    `The file's blanks and digits are ${family}'s, so it is not in ${name}. Give the encoding ${advice}.`,
  );
}

/** Returns where the records end. An editor or a transfer may have added a line ending or a Ctrl-Z after them. */
function findEnd(file: DataFile, start: number, framing: Framing): number {
  const { size } = file;
  const tail = Buffer.from(file.read(Math.max(0, size - 3), 3)).toString("latin1");
  if (framing.kind !== "fixed") return size - Number(framing.kind === "lines" && tail.endsWith("\u001A"));
  const fits = (ending: string) =>
    tail.endsWith(ending) && (size - start - ending.length) % (framing.length + framing.gap) === 0;
  return size - (["", "\n", "\r\n", "\u001A", "\r\n\u001A"].find(fits)?.length ?? 0);
}

function describeMisfit(bytes: number, { length, gap }: { length: number; gap: number }): string | undefined {
  const [count, rest] = [Math.floor(bytes / (length + gap)), bytes % (length + gap)];
  if (rest === 0 || rest === length) return undefined;
  return (
    `The file's size does not fit the layout: ${formatCount(bytes, "byte")} are ${formatCount(count, "record")} of ${formatCount(length, "byte")}, ` +
    `with ${formatCount(rest, "byte")} left over. The file may be cut short, or the copybook or the record length may be another.`
  );
}

/** Decides how to read a file by some layouts, from its size and its first bytes. */
export function planRecords(layouts: readonly Field[], file: DataFile, options: RecordOptions = {}): RecordPlan {
  const layout = chooseLayout(layouts, options);
  const { record_length: length = layout.size * (layout.occurs?.most ?? 1) } = options;
  if (length === 0) throw new Refusal(`${layout.name} has no bytes.`);
  const first = file.read(0, Math.max(SAMPLE_BYTES, length * 3));
  const start = first[0] === 0xef && first[1] === 0xbb && first[2] === 0xbf ? 3 : 0;
  const encoding = start > 0 ? "utf-8" : (options.encoding ?? "utf-8");
  const charset = loadCharset(encoding);
  const hasBinary = flatten(layout).some(({ type }) => !["group", "text", "edited", "zoned"].includes(type));
  // Packed digits can pass for ASCII's, but hardly for EBCDIC's.
  if (!hasBinary || !charset.isEbcdic) checkFamily(first, charset);
  const chosen = {
    layout,
    options,
    encoding,
    machine: options.machine ?? (charset.isEbcdic ? "ibm" : "intel"),
  } as const;
  const { view, makeFinder: make } = openPlan(chosen);
  const clues = {
    sample: first.subarray(start),
    fileSize: file.size - start,
    length,
    hasBinary,
    charset,
    hasCounters: view.counters.size > 0,
  };
  const framing = findFraming(
    { ...clues, makeFinder: make },
    options.format ?? (options.record_length ? "fixed" : undefined),
  );
  const end = findEnd(file, start, framing);
  return {
    ...chosen,
    framing,
    start,
    end,
    misfit: framing.kind === "fixed" ? describeMisfit(end - start, framing) : undefined,
  };
}

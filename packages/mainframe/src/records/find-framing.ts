import type { Charset } from "./charset.ts";
import type { FindFrame, Framing, Prefix } from "./framing.ts";

/** A file's framing is judged by these. */
export interface Clues {
  /** These are the file's first bytes, of `fileSize` in all. */
  readonly sample: Uint8Array;
  readonly fileSize: number;
  /** The layout's longest record has so many bytes. */
  readonly length: number;
  /** Some field may hold any byte, so a line ending in a record means nothing. */
  readonly hasBinary: boolean;
  readonly charset: Charset;
  readonly hasCounters: boolean;
  readonly makeFinder: (framing: Framing) => FindFrame;
}

/** IBM's record descriptor word is the first. */
const PREFIXES: Prefix[] = [4, 2].flatMap((size) =>
  [false, true].flatMap((is_little_endian) =>
    [0, 2]
      .slice(0, size / 2)
      .flatMap((at) => [true, false].map((counts_itself) => ({ size, at, is_little_endian, counts_itself }))),
  ),
);
const RDW = { size: 4, at: 0, is_little_endian: false, counts_itself: true };

/** Follows a framing through the sample. It `isWhole` if it meets nothing wrong, and ends where the file does. */
function follow(framing: Framing, { sample, fileSize, length, makeFinder }: Clues) {
  const [find, isLast] = [makeFinder(framing), sample.length === fileSize];
  const lengths: number[] = [];
  let [at, isBroken] = [0, false];
  // The last stretch of a sample may cut a record's counters off.
  const stop = isLast || framing.kind !== "counted" ? sample.length : sample.length - length;
  while (at < stop && !isBroken) {
    const frame = find(sample, at, isLast);
    isBroken = !frame;
    if (!frame || frame.next > sample.length) break;
    if (!frame.isEmpty) lengths.push(frame.end - frame.start);
    at = frame.next;
  }
  const isWhole = !isBroken && lengths.length > 0 && (!isLast || at === fileSize);
  return { lengths, isWhole, fits: lengths.every((one) => one <= length) };
}

/** Small binary numbers can pass for prefixes. So unless a prefix `isKnown` to be there, a size that fits the layout asks for more proof. */
function findPrefix(clues: Clues, isKnown = false): Framing | undefined {
  const framings = [
    { kind: "prefixed", prefix: RDW, is_blocked: true } as const,
    ...PREFIXES.map((prefix) => ({ kind: "prefixed", prefix, is_blocked: false }) as const),
  ];
  const tried = framings.map((framing) => ({ framing, size: framing.prefix.size, ...follow(framing, clues) }));
  // If every record and its prefix together are as long as the layout, then the layout describes the prefix too.
  const likely = tried.filter(
    ({ lengths, size }) =>
      lengths.some((one) => one + size !== clues.length) && lengths.filter(Boolean).length * 2 > lengths.length,
  );
  const isOdd = isKnown || clues.fileSize % clues.length !== 0;
  return (
    likely.find(({ isWhole, fits, size }) => isWhole && fits && (isOdd || size === 4)) ??
    likely.find(({ isWhole, size, lengths }) => isWhole && size === 4 && (lengths.length > 1 || isOdd)) ??
    // This is a file that is cut short or damaged.
    likely.find(
      ({ fits, size, lengths }) => fits && size === 4 && isOdd && (lengths.length > 2 || lengths[0] === clues.length),
    )
  )?.framing;
}

/** Finds fixed records that each have a line ending after them. */
function findSpaced(clues: Clues): Framing | undefined {
  const spaced = [1, 2].map((gap) => ({ kind: "fixed", length: clues.length, gap }) as const);
  return clues.fileSize > clues.length ? spaced.find((framing) => follow(framing, clues).isWhole) : undefined;
}

function findLines(clues: Clues): Framing | undefined {
  const { length, fileSize, sample, charset } = clues;
  const { lengths, fits } = follow({ kind: "lines" }, clues);
  const isEven = lengths.length > 1 && lengths.every((one) => one === lengths[0]);
  const isOdd = fileSize % length !== 0;
  // A filler or a text may hold packed numbers too. Their other bytes show that.
  const isControl = (byte: number) => byte < charset.space && ![...charset.lineEnds, 0x09, 0x0d, 0x1a].includes(byte);
  const hasBinary = clues.hasBinary || ((charset.isEbcdic || !isOdd) && sample.some(isControl));
  const hasEnding = lengths.length > 1 || (lengths[0] ?? fileSize) < fileSize;
  if (!hasBinary && hasEnding && (isEven || (fits && (isOdd || lengths.length > 1)))) return { kind: "lines" };
  // Where most lines fit, the others are faults of their own.
  const isMostlyLines =
    !hasBinary && isOdd && lengths.filter((one) => one <= length).length * 2 >= lengths.length && lengths.length > 1;
  return findSpaced(clues) ?? (isMostlyLines ? { kind: "lines" } : undefined);
}

/** Returns the framing that the file's own bytes bear out, and else fixed records. With `kind`, only its details are found. */
export function findFraming(clues: Clues, kind?: Framing["kind"]): Framing {
  const fixed = { kind: "fixed", length: clues.length, gap: 0 } as const;
  if (kind === "prefixed") return findPrefix(clues, true) ?? { kind, prefix: RDW, is_blocked: false };
  if (kind) return kind === "fixed" ? (findSpaced(clues) ?? fixed) : { kind };
  const found = findPrefix(clues) ?? findLines(clues);
  if (found || !clues.hasCounters) return found ?? fixed;
  // Padding can read as records with empty tables, so fixed records come first if the size and all their counters allow.
  const { sample, length, fileSize } = clues;
  const measure = clues.makeFinder({ kind: "counted" });
  const starts = Array.from({ length: Math.floor(sample.length / length) }, (_, index) => index * length);
  const isFixed = fileSize % length === 0 && starts.every((start) => measure(sample, start, false));
  return !isFixed && follow({ kind: "counted" }, clues).isWhole ? { kind: "counted" } : fixed;
}

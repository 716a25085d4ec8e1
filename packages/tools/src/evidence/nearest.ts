import { MOST_BYTES } from "../files/common.ts";
import { comparable, type ByteRange, type LineRange, type Range, type Source } from "./range.ts";

function nearer<T>(candidates: readonly T[], distance: (candidate: T) => number): T | undefined {
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0];
}

const breaksIn = (text: string) => text.split("\n").length - 1;

function nearestBytes(bytes: Buffer, quote: Buffer, { offset }: ByteRange): ByteRange | undefined {
  const offsets = [bytes.lastIndexOf(quote, offset), bytes.indexOf(quote, offset)].filter((found) => found !== -1);
  const found = nearer(offsets, (candidate) => Math.abs(candidate - offset));
  return found === undefined ? undefined : { offset: found, length: quote.length };
}

function nearestLines(text: string, quote: string, { start_line }: LineRange): LineRange | undefined {
  const from = text.split("\n", Math.min(start_line - 1, text.length)).reduce((sum, line) => sum + line.length + 1, 0);
  const lines = [text.lastIndexOf(quote, from), text.indexOf(quote, from)]
    .filter((found) => found !== -1)
    .map((found) => breaksIn(text.slice(0, found)) + 1);
  const line = nearer(lines, (candidate) => Math.abs(candidate - start_line));
  return line === undefined ? undefined : { start_line: line, end_line: line + breaksIn(quote) };
}

/** Where in the file a quote occurs, closest to `range`. Code repeats itself, so the first place would often mislead. */
export function nearestTo(source: Source, range: Range, quote: string): Range | "nowhere" | "not searched" {
  const { workspace, place, codec } = source;
  if (place.stat.size > MOST_BYTES) return "not searched";
  const bytes = workspace.fs.readBytes(place.real);
  if (!("offset" in range)) return nearestLines(comparable(codec.decode(bytes)), comparable(quote), range) ?? "nowhere";
  const wanted = codec.encode(quote);
  // What the encoding cannot write becomes "?", which would be found in the wrong place.
  return (codec.decode(wanted) === quote ? nearestBytes(bytes, wanted, range) : undefined) ?? "nowhere";
}

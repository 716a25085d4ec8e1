import type { ByteEvidence, LineEvidence } from "@ancalagon/contracts";

export type LineRange = Pick<LineEvidence, "start_line" | "end_line">;
export type ByteRange = Pick<ByteEvidence, "offset" | "length">;
export type Range = LineRange | ByteRange;

/** "line 3", "lines 3-5" or "bytes 16-31". */
export function describeRange(range: Range): string {
  if ("offset" in range) return `bytes ${range.offset}-${range.offset + range.length - 1}`;
  return range.start_line === range.end_line
    ? `line ${range.start_line}`
    : `lines ${range.start_line}-${range.end_line}`;
}

/** `text` without what a quote may differ in: line endings, and blanks at the end of a line or of the whole. */
export function comparable(text: string): string {
  // The look-behinds keep a long run of blanks from being scanned once for each blank in it.
  return text.replaceAll(/(?<![ \t\r])[ \t\r]+(?=\n)/g, "").replace(/(?<![ \t\r\n])[ \t\r\n]+$/, "");
}

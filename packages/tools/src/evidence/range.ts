import type { ByteEvidence, LineEvidence } from "@ancalagon/contracts";

export type CitedLines = Pick<LineEvidence, "start_line" | "end_line">;
export type CitedBytes = Pick<ByteEvidence, "offset" | "length">;
export type CitedRange = CitedLines | CitedBytes;

/** Returns "line 3", "lines 3-5" or "bytes 16-31". */
export function describeRange(range: CitedRange): string {
  if ("offset" in range) return `bytes ${range.offset}-${range.offset + range.length - 1}`;
  const { start_line, end_line } = range;
  return start_line === end_line ? `line ${start_line}` : `lines ${start_line}-${end_line}`;
}

/** Returns `text` without what a quote may differ in: line endings, and blanks at the end of a line or of the whole. */
export function normaliseQuote(text: string): string {
  // The look-behinds keep a long run of blanks from being scanned once for each blank in it.
  return text.replaceAll(/(?<![ \t\r])[ \t\r]+(?=\n)/g, "").replace(/(?<![ \t\r\n])[ \t\r\n]+$/, "");
}

import { describeHits, describeMisread, describeSkipped, describeViews, type Hit } from "@ancalagon/tools";
import { describeForeign, type ParsedFiles } from "./parse-files.ts";

/** Returns "12" or "12-20", with the column if it lies so far along its line that read_file needs it. */
export function describeSpan(span: { start_line: number; end_line: number; column: number }): string {
  const lines = span.end_line > span.start_line ? `${span.start_line}-${span.end_line}` : `${span.start_line}`;
  return span.column > 200 ? `${lines} (column ${span.column})` : lines;
}

/** Returns a search's hits, or `absent` if it has none, and then all that may have kept it from finding more. */
export function describeSearch(parsed: ParsedFiles<unknown>, hits: Hit[], absent: string[], doubts: string[] = []) {
  const { searched, misread, foreign, skipped, unparsed } = parsed;
  const whenEmpty = searched > 0 ? absent : ["Nothing was searched."];
  return describeHits(hits, [
    ...(hits.length === 0 ? whenEmpty : []),
    ...describeMisread(misread),
    ...doubts,
    ...(foreign.length > 0 ? [`[Not searched: ${describeForeign(foreign)}.]`] : []),
    ...describeSkipped([...skipped, ...unparsed]),
    ...describeViews(parsed.viewed),
  ]);
}

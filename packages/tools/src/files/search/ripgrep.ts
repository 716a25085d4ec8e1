import { Count, formatCount, head, listSome, toOneLine } from "@ancalagon/contracts";
import type { CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";
import { Encoding, omittable } from "../../core/argument-schemas.ts";
import { defineTool } from "../../core/define-tool.ts";
import { recordHits } from "../access-records.ts";
import { loadCodec } from "../codec.ts";
import { describeMisread, describeSkipped } from "./gaps.ts";
import { describeHits, type Hit } from "./hits.ts";
import { parseRipgrepLines, runRipgrep, TIMEOUT_S, type RipgrepLine } from "./run-ripgrep.ts";
import { SearchInput, type FileSpan } from "./search-input.ts";
import { selectFiles, Where, type FileSelection } from "./select-files.ts";
import { describeViews } from "./view-hints.ts";

const LINE_LENGTH = 400;
const MOST_SNIPPETS = 10;

/** Returns the line, or the parts around the matches in a very long one, with byte offsets where known. */
function cutSnippets({ data }: RipgrepLine, span: FileSpan): string[] {
  const text = data.lines.toString().replace(/\r?\n$/, "");
  if (text.length <= LINE_LENGTH) return [text];
  const starts: number[] = [];
  for (const { start } of data.submatches) {
    if (start >= (starts.at(-1) ?? -Infinity) + LINE_LENGTH / 2) starts.push(start);
  }
  const parts = (starts.length > 0 ? starts : [0]).slice(0, MOST_SNIPPETS).map((start) => {
    const column = data.lines.toString("utf8", 0, start).length;
    const byte = span.isVerbatim ? `, byte ${data.absolute_offset - span.bytesBefore + start}` : "";
    const around = head(text.slice(Math.max(0, column - LINE_LENGTH / 4)), LINE_LENGTH).toWellFormed();
    return `[around column ${column + 1} of ${text.length}${byte}] ${around}`;
  });
  return starts.length > MOST_SNIPPETS ? [...parts, `[${data.submatches.length} matches in this line in all]`] : parts;
}

/** Drops the context that a match near the edge of one file got from its neighbour in the piped text. */
function dropStrayContext(found: readonly RipgrepLine[], context: number): RipgrepLine[] {
  const matches = new Set(found.filter(({ type }) => type === "match").map(({ data }) => data.line_number));
  const distances = Array.from({ length: 2 * context + 1 }, (_, index) => index - context);
  return found.filter(({ data }) => distances.some((distance) => matches.has(data.line_number + distance)));
}

function render(found: RipgrepLine, span: FileSpan): Hit[] {
  const path = span.file.shown;
  const line = found.data.line_number - span.linesBefore;
  const mark = found.type === "match" ? ":" : "-";
  return cutSnippets(found, span).map((text) => ({ path, text: [path, line, text].join(mark) }));
}

/** Returns the hits in each place that was searched, file by file. */
function groupHits(selections: readonly FileSelection[], input: SearchInput, result: CommandResult, context: number) {
  const hits = new Map(selections.map((one) => [one, new Array<Hit[]>()]));
  for (const [span, found] of Map.groupBy(parseRipgrepLines(result), ({ data }) => input.findSpan(data.line_number))) {
    if (span) hits.get(span.selection)?.push(dropStrayContext(found, context).flatMap((line) => render(line, span)));
  }
  return hits;
}

function describeShortfall({ kind, code, stderr }: CommandResult): string[] {
  if (kind === "timed_out") return [`[The search was stopped after ${TIMEOUT_S} s. Narrow the paths or globs.]`];
  if (kind === "overflowed") return ["[There are more matches than these. Narrow the pattern, paths or globs.]"];
  if (code === 0 || code === 1) return [];
  return [`[Not everything was searched: ${toOneLine(stderr.toString(), 2000) || "ripgrep was killed."}]`];
}

/** Says where matches may have been missed. */
function describeGaps(selections: readonly FileSelection[], input: SearchInput, result: CommandResult): string[] {
  return [
    ...describeMisread(input.misread),
    ...(input.binary.length > 0
      ? [`[Binary, or text that needs another \`encoding\`, so matches may be missed: ${listSome(input.binary)}.]`]
      : []),
    ...describeShortfall(result),
    ...describeSkipped([...selections.flatMap(({ skipped }) => skipped), ...input.skipped]),
    ...describeViews(input.viewed),
  ];
}

export const ripgrep = defineTool({
  name: "ripgrep",
  description:
    "Search files for a regular expression (Rust syntax). Gives path:line:text, then what was skipped: " +
    "binary files, links and node_modules folders are, unless `paths` names them.",
  effect: "none",
  whenCut: "To get less, narrow the pattern, paths or globs.",
  input: v.object({
    pattern: v.pipe(v.string(), v.excludes("\0", String.raw`write a NUL as \x00`)),
    ...Where.entries,
    context: omittable(v.pipe(Count, v.maxValue(100)), "Lines to show before and after each match"),
    ignore_case: omittable(v.boolean(), "Whether to ignore letter case"),
    encoding: Encoding,
  }),
  async run({ paths, ...query }, { workspace, signal }) {
    const context = query.context ?? 0;
    const casing = query.ignore_case ? "--ignore-case" : "--case-sensitive";
    const options = [casing, `--context=${context}`, `--regexp=${query.pattern}`];
    // A name that is no encoding is refused here, or each file would pass for unreadable.
    await loadCodec(query.encoding ?? workspace.boundary.encoding ?? "utf-8");
    const selections = await selectFiles({ workspace, signal }, { paths, globs: query.globs });
    const input = new SearchInput(workspace, query.encoding ?? undefined);
    const result = await runRipgrep(options, (stop) => input.read(selections, stop), signal);

    const hits = groupHits(selections, input, result, context);
    for (const [{ place }, found] of hits) recordHits(workspace, place, query, found.flat());
    const lines = [...hits.values()].flat(2);
    const count = selections.reduce((sum, { files }) => sum + files.length, 0);
    const absent = lines.length === 0 ? [`No matches in ${formatCount(count, "file")}.`] : [];
    return describeHits(lines, [...absent, ...describeGaps(selections, input, result)]);
  },
});

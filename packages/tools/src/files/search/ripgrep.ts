import { Count, counted, gist, head } from "@ancalagon/contracts";
import type { CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";
import { defineTool } from "../../core/tool.ts";
import { omittable, recordSearch } from "../file-content.ts";
import { codecFor, Encoding } from "../codec.ts";
import { describeHits, type Hit } from "./hits.ts";
import { reportsIn, runRipgrep, TIMEOUT_S, type Report } from "./run-ripgrep.ts";
import { SearchInput, type Span } from "./search-input.ts";
import { describeSkipped, someOf, survey, Where, type Survey } from "./select-files.ts";
import { describeMisread } from "../text.ts";

const LINE_LENGTH = 400;
const MOST_SNIPPETS = 10;

/** The line, or for a very long one the parts around its matches. Byte offsets are given where they are the file's. */
function snippets({ data }: Report, span: Span): string[] {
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

/** The files are searched as one text, so a match near the end of one gets context from the next. This drops that. */
function dropStrayContext(reports: readonly Report[], context: number): Report[] {
  const matches = new Set(reports.filter(({ type }) => type === "match").map(({ data }) => data.line_number));
  const distances = Array.from({ length: 2 * context + 1 }, (_, index) => index - context);
  return reports.filter(({ data }) => distances.some((distance) => matches.has(data.line_number + distance)));
}

function render(report: Report, span: Span): Hit[] {
  const path = span.file.shown;
  const line = report.data.line_number - span.linesBefore;
  const mark = report.type === "match" ? ":" : "-";
  return snippets(report, span).map((text) => ({ path, text: [path, line, text].join(mark) }));
}

/** The hits in each place that was searched, file by file. */
function groupHits(surveys: readonly Survey[], input: SearchInput, result: CommandResult, context: number) {
  const hits = new Map(surveys.map((one) => [one, new Array<Hit[]>()]));
  for (const [span, reports] of Map.groupBy(reportsIn(result), ({ data }) => input.findSpan(data.line_number))) {
    if (span) hits.get(span.survey)?.push(dropStrayContext(reports, context).flatMap((report) => render(report, span)));
  }
  return hits;
}

function describeShortfall({ kind, code, stderr }: CommandResult): string[] {
  if (kind === "timed_out") return [`[The search was stopped after ${TIMEOUT_S} s. Narrow the paths or globs.]`];
  if (kind === "overflowed") return ["[There are more matches than these. Narrow the pattern, paths or globs.]"];
  return code === 0 || code === 1
    ? []
    : [`[Not everything was searched: ${gist(stderr.toString(), 2000) || "ripgrep was killed."}]`];
}

/** Says where matches may have been missed. */
function describeGaps(surveys: readonly Survey[], input: SearchInput, result: CommandResult): string[] {
  return [
    ...describeMisread(input.misread),
    ...(input.binary.length > 0
      ? [`[Binary, or text that needs another \`encoding\`, so matches may be missed: ${someOf(input.binary)}.]`]
      : []),
    ...describeShortfall(result),
    ...describeSkipped([...surveys.flatMap(({ skipped }) => skipped), ...input.skipped]),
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
    await codecFor(query.encoding ?? workspace.boundary.encoding ?? "utf-8");
    const surveys = survey(workspace, { paths, globs: query.globs });
    const input = new SearchInput(workspace, query.encoding ?? undefined);
    const result = await runRipgrep(options, (stop) => input.read(surveys, stop), signal);

    const hits = groupHits(surveys, input, result, context);
    for (const [{ place }, found] of hits) {
      recordSearch(
        workspace,
        place,
        query,
        found
          .flat()
          .map(({ text }) => text)
          .join("\n"),
      );
    }
    const lines = [...hits.values()].flat(2);
    const count = surveys.reduce((sum, { files }) => sum + files.length, 0);
    const absent = lines.length === 0 ? [`No matches in ${counted(count, "file")}.`] : [];
    return describeHits(lines, [...absent, ...describeGaps(surveys, input, result)]);
  },
});

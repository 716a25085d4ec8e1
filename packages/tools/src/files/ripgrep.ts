import { Count, counted, head } from "@ancalagon/contracts";
import type { CommandResult } from "@ancalagon/sandbox";
import * as v from "valibot";
import { defineTool } from "../tool.ts";
import type { Place, Workspace } from "../workspace.ts";
import { MOST_BYTES, omittable, recordSearch } from "./common.ts";
import { codecFor, Encoding, isUtf8 } from "./encoding.ts";
import { describeHits, type Hit } from "./hits.ts";
import { reportsIn, requirePattern, rg, type Allowance, type Report } from "./rg.ts";
import { batchesOf, describeSkipped, someOf, survey, Where, type Skipped, type Survey } from "./survey.ts";

const TIMEOUT_S = 60;
const MAX_BYTES = 32 * 2 ** 20;
const LINE_LENGTH = 400;
const MOST_SNIPPETS = 10;
/** Paths for one process: few enough for any system's command line. */
const BATCH_LENGTH = 100_000;
const BATCH_BYTES = 8 * 2 ** 20;
const BINARY = "binary, unless named in `paths`";

interface Search {
  readonly workspace: Workspace;
  readonly options: readonly string[];
  readonly allowance: Allowance;
  readonly context: number;
  readonly encoding?: string;
  /** Whether to spare the look for bytes that are not UTF-8, as a pattern of plain words can. */
  readonly skipsMisread: boolean;
}

interface Found {
  readonly lines: readonly Hit[];
  readonly skipped: readonly Skipped[];
  readonly misread?: readonly string[];
  readonly result?: CommandResult;
}

/** The line, or for a very long one the parts around its matches. Byte offsets are given where they are the file's. */
function snippets({ data }: Report, hasOffsets: boolean): string[] {
  const text = data.lines.toString().replace(/\r?\n$/, "");
  if (text.length <= LINE_LENGTH) return [text];
  const starts: number[] = [];
  for (const { start } of data.submatches) {
    if (start >= (starts.at(-1) ?? -Infinity) + LINE_LENGTH / 2) starts.push(start);
  }
  const parts = (starts.length > 0 ? starts : [0]).slice(0, MOST_SNIPPETS).map((start) => {
    const column = data.lines.toString("utf8", 0, start).length;
    const byte = hasOffsets ? `, byte ${data.absolute_offset + start}` : "";
    const around = head(text.slice(Math.max(0, column - LINE_LENGTH / 4)), LINE_LENGTH).toWellFormed();
    return `[around column ${column + 1} of ${text.length}${byte}] ${around}`;
  });
  return starts.length > MOST_SNIPPETS ? [...parts, `[${data.submatches.length} matches in this line in all]`] : parts;
}

function render(report: Report, file: Place, hasOffsets: boolean): Hit[] {
  const mark = report.type === "match" ? ":" : "-";
  return snippets(report, hasOffsets).map((text) => ({
    path: file.shown,
    text: [file.shown, report.data.line_number, text].join(mark),
  }));
}

const hasMark = ({ fs }: Workspace, { real }: Place) =>
  /^(efbbbf|fffe|feff)/.test(fs.readBytes(real, { offset: 0, length: 3 }).toString("hex"));

/** No pattern matches a byte that is not UTF-8, and so `.*` stops at a Latin-1 letter. This names the files that have one. */
async function misreadIn({ allowance, skipsMisread }: Search, paths: readonly string[]): Promise<string[]> {
  if (skipsMisread) return [];
  const probe = ["--files-with-matches", "--null", "--invert-match", "--regexp=^.*$", "--", ...paths];
  return (await rg(probe, allowance)).stdout.toString().split("\0");
}

async function searchUtf8(search: Search, files: readonly Place[], isNamed: boolean): Promise<Found> {
  const { workspace, options, allowance } = search;
  const byPath = new Map(files.map((file) => [file.real.text, file]));
  const probe = ["--files-with-matches", "--null", String.raw`--regexp=\x00`, "--", ...byPath.keys()];
  const binary = new Set(isNamed ? [] : (await rg(probe, allowance)).stdout.toString().split("\0"));
  const skipped = files.filter(({ real }) => binary.has(real.text)).map(({ shown }) => ({ path: shown, why: BINARY }));
  const paths = [...byPath.keys()].filter((path) => !binary.has(path));
  if (paths.length === 0) return { lines: [], skipped };
  const result = await rg([...options, "--", ...paths], allowance);
  const lines = reportsIn(result).flatMap((report) => {
    const file = byPath.get(report.data.path.toString());
    // ripgrep counts from after a byte order mark.
    return file ? render(report, file, report.data.lines.length > LINE_LENGTH && !hasMark(workspace, file)) : [];
  });
  const misread = (await misreadIn(search, paths)).flatMap((path) => byPath.get(path)?.shown ?? []);
  return { lines, skipped, misread, result };
}

/** ripgrep holds a whole line in memory. A file that may have one too long for that must not end the search of others. */
async function searchHuge(search: Search, file: Place, isNamed: boolean): Promise<Found> {
  const skip = (why: string) => [{ path: file.shown, why }];
  const start = search.workspace.fs.readBytes(file.real, { offset: 0, length: 2 ** 16 });
  if (!isNamed && start.includes(0)) return { lines: [], skipped: skip(BINARY) };
  const found = await searchUtf8({ ...search, skipsMisread: true }, [file], isNamed);
  const isStarved = found.result?.stderr.includes("memory allocation");
  return isStarved ? { lines: found.lines, skipped: skip("from a line too long to hold in memory") } : found;
}

/** ripgrep knows few encodings, and no EBCDIC, so such files are decoded here and piped to it as one text. */
async function searchDecoded(search: Search, files: readonly Place[], isNamed: boolean): Promise<Found> {
  const skipped: Skipped[] = [];
  const spans: { file: Place; before: number; count: number }[] = [];
  let [input, before] = ["", 0];
  for (const file of files) {
    const codec = await codecFor(search.encoding ?? file.encoding);
    const text = file.stat.size > MOST_BYTES ? undefined : codec.decode(search.workspace.fs.readBytes(file.real));
    if (text === undefined) skipped.push({ path: file.shown, why: "larger than 64 MiB and not UTF-8" });
    else if (!isNamed && text.includes("\0")) skipped.push({ path: file.shown, why: BINARY });
    else {
      const whole = text.replace(/[^\n]$/, "$&\n");
      const count = whole.split("\n").length - 1;
      spans.push({ file, before, count });
      // The gap keeps one file's context out of the next.
      input += whole + "\n".repeat(search.context);
      before += count + search.context;
    }
  }
  const result = await rg([...search.options, "-"], search.allowance, input);
  const lines = reportsIn(result).flatMap(({ type, data }) => {
    const span = spans.findLast((one) => one.before < data.line_number);
    if (!span || data.line_number > span.before + span.count) return [];
    return render({ type, data: { ...data, line_number: data.line_number - span.before } }, span.file, false);
  });
  return { lines, skipped, result };
}

function shortfall(result: CommandResult | undefined, { workspace }: Search): string[] {
  if (!result) return [];
  if (result.kind === "timed_out") return [`[The search was stopped after ${TIMEOUT_S} s. Narrow the paths or globs.]`];
  if (result.kind === "overflowed") return ["[There are more matches than these. Narrow the pattern, paths or globs.]"];
  const why = workspace.relativise(head(result.stderr.toString(), 2000).trim());
  return result.code === 0 || result.code === 1 ? [] : [`[Not everything was searched: ${why}]`];
}

async function searchPlace(search: Search, { place, files, skipped }: Survey) {
  const isNamed = place.stat.kind === "file";
  const {
    plain = [],
    huge = [],
    coded = [],
  } = Object.groupBy(files, (file) => {
    if (!isUtf8(search.encoding ?? file.encoding)) return "coded";
    return file.stat.size > MOST_BYTES ? "huge" : "plain";
  });
  const steps = [
    ...batchesOf(plain, ({ real }) => (real.text.length + 9) / BATCH_LENGTH).map(
      (batch) => () => searchUtf8(search, batch, isNamed),
    ),
    ...huge.map((file) => () => searchHuge(search, file, isNamed)),
    ...batchesOf(coded, ({ stat }) => stat.size / BATCH_BYTES).map(
      (batch) => () => searchDecoded(search, batch, isNamed),
    ),
  ];
  const found: Found[] = [];
  const isCut = () => (found.at(-1)?.result?.kind ?? "exited") !== "exited";
  for (const step of steps) if (!isCut()) found.push(await step());
  return {
    lines: found.flatMap(({ lines }) => lines),
    skipped: [...skipped, ...found.flatMap((part) => part.skipped)],
    misread: found.flatMap((part) => part.misread ?? []),
    notes: found.flatMap(({ result }) => shortfall(result, search)),
  };
}

export const ripgrep = defineTool({
  name: "ripgrep",
  description:
    "Search files for a regular expression (Rust syntax). Gives path:line:text, then what was skipped: " +
    "binary files, links, and .git and node_modules folders are, unless `paths` names them.",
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
    const options = ["--json", "--crlf", casing, `--context=${context}`, `--regexp=${query.pattern}`];
    const allowance = { deadline: performance.now() + TIMEOUT_S * 1000, bytes: MAX_BYTES, signal };
    const skipsMisread = /^[\w |-]*$/.test(query.pattern);
    const search = { workspace, options, allowance, context, skipsMisread, encoding: query.encoding ?? undefined };
    await requirePattern(options, allowance);
    const surveys = survey(workspace, { paths, globs: query.globs });
    const found = [];
    for (const one of surveys) {
      const part = await searchPlace(search, one);
      recordSearch(workspace, one.place, query, part.lines.map(({ text }) => text).join("\n"));
      found.push(part);
    }
    const lines = found.flatMap((part) => part.lines);
    const count = surveys.reduce((sum, { files }) => sum + files.length, 0);
    const misread = found.flatMap((part) => part.misread);
    return describeHits(lines, [
      ...(lines.length === 0 ? [`No matches in ${counted(count, "file")}.`] : []),
      ...(misread.length > 0
        ? [`[Not UTF-8, so matches may be missed without an \`encoding\`: ${someOf(misread)}.]`]
        : []),
      ...new Set(found.flatMap(({ notes }) => notes)),
      ...describeSkipped(found.flatMap(({ skipped }) => skipped)),
    ]);
  },
});

import { counted, Refusal, type LineRules } from "@ancalagon/contracts";
import { codeOf } from "@ancalagon/fs";
import {
  batchesOf,
  decodeFile,
  someOf,
  survey,
  type Misread,
  type Place,
  type Skipped,
  type ToolContext,
  type Where,
} from "@ancalagon/tools";
import type * as v from "valibot";
import { helperFor, type Limits } from "../run-helper.ts";
import type { Job } from "../helper-jobs.ts";
import { languageOf, type Language } from "../syntax/languages.ts";

/** What the structure tools are made with. */
export interface Settings {
  readonly lineRules: readonly LineRules[];
  readonly limits: Limits;
}

/** All that the parsers need of a call. */
export type Reach = Pick<ToolContext, "workspace" | "signal">;

/** What a tool wants from each file. */
export interface Inquiry<T, L extends Language> extends Where {
  readonly encoding?: string | null;
  readonly answer: v.GenericSchema<unknown, T>;
  /** The language, if the tool can work on it. */
  readonly takes: (language: Language) => L | undefined;
  /** Whether the text is worth parsing. */
  readonly mayHold: (text: string, language: L) => boolean;
  readonly jobFor: (text: string, language: L) => Job;
}

/** What came of an inquiry. */
export interface Findings<T, L = Language> {
  readonly places: readonly Place[];
  readonly answers: readonly { readonly file: Place; readonly language: L; readonly answer: T }[];
  /** How many files were searched. */
  readonly searched: number;
  /** The files in no language that the tool takes. */
  readonly foreign: readonly Place[];
  readonly skipped: readonly Skipped[];
  /** Those of `skipped` that were selected, but could not be read or parsed. */
  readonly unparsed: readonly Skipped[];
  /** The files that were searched though they are not valid in their encoding. */
  readonly misread: readonly Misread[];
}

const MOST_BYTES = 16 * 2 ** 20;

/** A file's text, or why it is passed over. */
async function sourceText({ workspace }: Reach, file: Place, encoding?: string | null) {
  const skip = (why: string): Skipped => ({ path: file.shown, why });
  if (file.stat.size > MOST_BYTES) return skip("larger than 16 MiB");
  try {
    const { text, misread } = await decodeFile(workspace, file, encoding);
    const start = text.slice(0, 1000);
    // As EBCDIC is. Comments in another encoding leave the lines, and the code, as they are.
    const isGarbled =
      misread.length > 0 && !start.includes("\n") && start.split("\uFFFD").length - 1 > start.length / 10;
    if (start.includes("\0") || isGarbled) return skip("binary, or in another `encoding`");
    return text.includes("\r") && !text.includes("\n") ? skip("lines end in CR alone") : { text, misread };
  } catch (error) {
    if (["EACCES", "ENOENT", "ELOOP"].includes(codeOf(error))) return skip("unreadable");
    throw error;
  }
}

/** Says which files had no parser, by extension. */
export function describeForeign(foreign: readonly Place[]): string {
  const groups = [...Map.groupBy(foreign, ({ real }) => real.suffix.toLowerCase() || "no extension")];
  const kinds = groups.toSorted((a, b) => b[1].length - a[1].length).map(([suffix]) => suffix);
  return `${counted(foreign.length, "file")} (${someOf(kinds)}) in no language that this tool can parse; use ripgrep there`;
}

/** Puts each selected file to the helper. Refuses when none is in a known language, which is not "nothing found". */
export async function inquire<T, L extends Language>(
  ctx: Reach,
  settings: Settings,
  inquiry: Inquiry<T, L>,
): Promise<Findings<T, L>> {
  const helper = helperFor(ctx.signal, settings.limits);
  const surveys = survey(ctx.workspace, inquiry);
  const unparsed: Skipped[] = [];
  const foreign: Place[] = [];
  const misread: Misread[] = [];
  const known = surveys
    .flatMap(({ files }) => files)
    .flatMap((file) => {
      const named = languageOf(file.real.name, settings.lineRules);
      const language = named && inquiry.takes(named);
      if (language) return { file, language };
      foreign.push(file);
      return [];
    });
  if (known.length === 0 && foreign.length > 0) throw new Refusal(`Nothing was searched: ${describeForeign(foreign)}.`);

  const answers: Findings<T, L>["answers"][number][] = [];
  for (const batch of batchesOf(known, ({ file }) => Math.min(file.stat.size / MOST_BYTES, 1) / 2)) {
    const read = [];
    for (const source of batch) {
      const found = await sourceText(ctx, source.file, inquiry.encoding);
      if ("why" in found) {
        unparsed.push(found);
        continue;
      }
      misread.push(...found.misread);
      if (inquiry.mayHold(found.text, source.language))
        read.push({ source, job: inquiry.jobFor(found.text, source.language) });
    }
    const results = await helper(
      read.map(({ job }) => job),
      inquiry.answer,
    );
    read.forEach(({ source }, index) => {
      const done = results[index] ?? { why: "no answer" };
      if ("answer" in done) answers.push({ ...source, ...done });
      else unparsed.push({ path: source.file.shown, ...done });
    });
  }
  const skipped = [...surveys.flatMap((one) => one.skipped), ...unparsed];
  return {
    places: surveys.map(({ place }) => place),
    answers,
    searched: known.length - unparsed.length,
    foreign,
    skipped,
    unparsed,
    misread,
  };
}

/** "12" or "12-20", with the column when it lies so far along its line that read_file needs it. */
export function describeSpan(span: { start_line: number; end_line: number; column: number }): string {
  const lines = span.end_line > span.start_line ? `${span.start_line}-${span.end_line}` : `${span.start_line}`;
  return span.column > 200 ? `${lines} (column ${span.column})` : lines;
}

import { formatCount, Refusal } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import { findLanguage, findTextFault, MOST_SOURCE_MIB, type Language } from "@ancalagon/graph";
import {
  describeHits,
  describeSkipped,
  describeViews,
  listSome,
  selectFiles,
  Where,
  type Misread,
  type ResolvedPath,
  type Skipped,
  type ToolContext,
} from "@ancalagon/tools";
import type * as v from "valibot";
import { packLanguage } from "../helper-jobs.ts";
import { readSelected } from "../read-selected.ts";
import { NO_ANSWER, prepareHelper } from "../run-helper.ts";
import type { CodeSettings } from "../settings.ts";
import { identify } from "./identify.ts";

export type ParserContext = Pick<ToolContext, "workspace" | "signal">;

/** A tool asks this of each file that it selects. */
export interface ParseRequest<T> extends Where {
  readonly encoding?: string | null;
  readonly job: { kind: "outline"; name?: string } | { kind: "search"; pattern: string; isBrief?: boolean };
  readonly answer: v.GenericSchema<unknown, T>;
  /** Returns whether a text is worth parsing. By default every one is. */
  readonly mayHold?: (text: string, language: Language) => boolean;
}

export interface ParsedFiles<T> {
  /** The request named these. */
  readonly places: ResolvedPath[];
  readonly answers: { readonly path: string; readonly language: Language; readonly answer: T }[];
  /** So many files were searched. */
  readonly searched: number;
  /** These files are in no language that the job can work on. */
  readonly foreign: string[];
  /** These files have views, which were not searched. */
  readonly viewed: string[];
  /** These paths were left out of the selection. */
  readonly skipped: Skipped[];
  /** These files were selected, but could not be read or parsed. */
  readonly unparsed: Skipped[];
  /** These files were searched though they are not valid in their encoding. */
  readonly misread: Misread[];
}

const BATCH_MIB = 32;

/** Returns a file's text with plain line endings, or why it cannot be parsed. */
export async function readSource({ workspace }: ParserContext, file: ResolvedPath, encoding?: string | null) {
  const read = await readSelected(workspace, file, MOST_SOURCE_MIB, encoding);
  if (read.kind !== "text") return read;
  const why = findTextFault(read.text, read.misread.length > 0);
  if (why !== undefined) return { kind: "unread", path: file.shown, why } satisfies Skipped;
  return { ...read, text: read.text.replaceAll("\r\n", "\n") };
}

/** Says which files had no parser, by extension. */
export function describeForeign(foreign: readonly string[]): string {
  const groups = [...Map.groupBy(foreign, (path) => PurePath.of(path).suffix.toLowerCase() || "no extension")];
  const kinds = groups.toSorted((a, b) => b[1].length - a[1].length).map(([suffix]) => suffix);
  return `${formatCount(foreign.length, "file")} (${listSome(kinds)}) in no language that this tool can parse; use ripgrep there`;
}

export function refuseForeign(foreign: readonly string[], remarks: readonly string[]): Refusal {
  return new Refusal(describeHits([], [`Nothing was searched: ${describeForeign(foreign)}.`, ...remarks]));
}

/** Puts each selected file to the helper. It refuses if none is in a known language, which is not "nothing found". */
export async function parseFiles<T>(ctx: ParserContext, settings: CodeSettings, request: ParseRequest<T>) {
  const { job, mayHold = () => true } = request;
  const selections = await selectFiles(ctx, request, { seconds: settings.limits.seconds });
  const runJobs = prepareHelper(ctx.signal, settings.limits, request.answer);
  const places = selections.map(({ place }) => place);
  const skipped = selections.flatMap((selection) => selection.skipped);
  const parsed: ParsedFiles<T> = {
    places,
    answers: [],
    searched: 0,
    foreign: [],
    viewed: [],
    skipped,
    unparsed: [],
    misread: [],
  };

  async function chooseLanguage(file: ResolvedPath): Promise<Language | undefined> {
    if (job.kind === "outline") return identify(ctx.workspace, settings, file, request.encoding);
    // Only a grammar gives a tree to search, and a file's name tells whether it has one.
    const language = findLanguage(file.real.name, settings.languages);
    return typeof language === "string" ? language : undefined;
  }

  // Of the files in a known language, only minified JavaScript has a view.
  const hasView = (file: ResolvedPath, language: Language = "javascript") =>
    language === "javascript" && ctx.workspace.fs.describeView(file.real) !== undefined;

  const known = [];
  for (const file of selections.flatMap(({ files }) => files)) {
    const language = await chooseLanguage(file);
    if (language) known.push({ file, language });
    else parsed.foreign.push(file.shown);
    if (hasView(file, language)) parsed.viewed.push(file.shown);
  }
  if (known.length === 0 && parsed.foreign.length > 0) {
    throw refuseForeign(parsed.foreign, [...describeSkipped(skipped), ...describeViews(parsed.viewed)]);
  }

  // One batch is held in memory at a time. A file that is too large is never read, so it counts only as the limit.
  let mib = 0;
  const addSize = ({ stat }: ResolvedPath) => (mib += Math.min(stat.size / 2 ** 20, MOST_SOURCE_MIB));
  for (const batch of Map.groupBy(known, ({ file }) => Math.floor(addSize(file) / BATCH_MIB)).values()) {
    const sources = [];
    for (const { file, language } of batch) {
      const read = await readSource(ctx, file, request.encoding);
      if (read.kind !== "text") {
        parsed.unparsed.push(read);
        continue;
      }
      parsed.misread.push(...read.misread);
      if (mayHold(read.text, language)) sources.push({ path: file.shown, language, text: read.text });
    }
    const results = await runJobs(
      sources.map(({ text, language }) => ({ ...job, text, language: packLanguage(language) })),
    );
    for (const [index, { path, language }] of sources.entries()) {
      const result = results[index] ?? NO_ANSWER;
      if (result.kind === "answered") parsed.answers.push({ path, language, answer: result.answer });
      else parsed.unparsed.push({ kind: "unread", path, why: result.why });
    }
  }
  return { ...parsed, searched: known.length - parsed.unparsed.length };
}

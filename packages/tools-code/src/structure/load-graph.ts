import { tryTo } from "@ancalagon/fs";
import { FactsCache, findLanguage, isManifest, NO_LANGUAGE, resolveGraph, unpackFacts } from "@ancalagon/graph";
import type { Graph, Language, ReadFile } from "@ancalagon/graph";
import type { ResolvedPath } from "@ancalagon/tools";
import { ANSWERS } from "../helper-jobs.ts";
import { NO_ANSWER, prepareHelper } from "../run-helper.ts";
import type { CodeSettings } from "../settings.ts";
import { readSource, type ParserContext } from "./parse-files.ts";

/** A graph takes no more source than this, since it is held in memory whole. */
const MOST_GRAPH_MIB = 128;

/** So much text goes to one helper process. */
const BATCH_LENGTH = 8 * 2 ** 20;

export interface GraphRequest {
  /** Each file has its path in the graph as `shown`. */
  readonly files: readonly ResolvedPath[];
  /** This is the name of the folder at which those paths start. */
  readonly folderName: string;
  readonly encoding?: string | null;
  /** This hears how many bytes of source have been dealt with. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** This file is not in the cache. */
interface Unparsed {
  readonly file: ResolvedPath;
  readonly language: Language;
  readonly text: string;
  readonly key: string | undefined;
  readonly reason: string | undefined;
}

/** A cache inside a root could have come with the folder under study, or be written by an agent. */
function openCache({ workspace: { fs, boundary } }: ParserContext, { cacheDir }: CodeSettings): FactsCache | undefined {
  const folder = tryTo(() => fs.realPath(cacheDir.join("graph")));
  const isExposed = [...boundary.readRoots, ...boundary.writeRoots].some((root) => folder?.isWithin(fs.realPath(root)));
  return folder && !isExposed ? new FactsCache(folder) : undefined;
}

/** Makes the graph of some files. Only those that the cache does not have are parsed, and that in the helper process. */
export async function loadGraph(ctx: ParserContext, settings: CodeSettings, request: GraphRequest): Promise<Graph> {
  const cache = openCache(ctx, settings);
  const runJobs = prepareHelper(ctx.signal, settings.limits, ANSWERS.facts);
  const languages = new Map(request.files.map((file) => [file, findLanguage(file.real.name, settings.lineRules)]));
  const total = request.files.reduce((sum, file) => sum + (languages.get(file) ? file.stat.size : 0), 0);
  const results = new Map<ResolvedPath, ReadFile>();
  let batch: Unparsed[] = [];
  let [done, taken, waiting] = [0, 0, 0];
  const advance = (file: ResolvedPath | undefined) => request.onProgress?.((done += file?.stat.size ?? 0), total);

  async function parseBatch(): Promise<void> {
    const jobs = batch.map(({ text, language }) => ({ kind: "facts" as const, text, language }));
    const sources = batch.values();
    const answers = await runJobs(jobs, () => advance(sources.next().value?.file));
    for (const [index, { file, language, key, reason }] of batch.entries()) {
      const result = answers[index] ?? NO_ANSWER;
      const packed = result.kind === "answered" ? Buffer.from(result.answer, "base64") : undefined;
      if (packed && key) cache?.add(key, packed);
      const facts = packed && unpackFacts(packed);
      results.set(file, {
        path: file.shown,
        language,
        facts,
        reason: result.kind === "answered" ? reason : result.why,
      });
    }
    [batch, waiting] = [[], 0];
  }

  /** Returns what becomes of a file, unless it must wait to be parsed. */
  async function take(file: ResolvedPath, language: Language): Promise<ReadFile | undefined> {
    const known = { path: file.shown, language };
    if (taken > MOST_GRAPH_MIB * 2 ** 20)
      return { ...known, reason: `beyond the first ${MOST_GRAPH_MIB} MiB of source` };
    const read = await readSource(ctx, file, request.encoding);
    if (read.kind !== "text") return { ...known, reason: read.why };
    const {
      text,
      misread: [misread],
    } = read;
    taken += text.length;
    const [key, reason] = [cache?.makeKey(text, language), misread && `it is not valid ${misread.encoding}`];
    const facts = key === undefined ? undefined : cache?.find(key);
    if (facts) return { ...known, facts, reason };
    batch.push({ file, language, text, key, reason });
    waiting += text.length;
    return undefined;
  }

  async function takeForeign(file: ResolvedPath): Promise<ReadFile> {
    const read = isManifest(file.real.name) ? await readSource(ctx, file, "utf-8") : undefined;
    return { path: file.shown, reason: NO_LANGUAGE, manifest: read?.kind === "text" ? read.text : undefined };
  }

  for (const [file, language] of languages) {
    const result = await (language ? take(file, language) : takeForeign(file));
    if (result) results.set(file, result);
    if (result && language) advance(file);
    if (waiting >= BATCH_LENGTH) await parseBatch();
  }
  await parseBatch();
  cache?.trim();
  const files = [...results.values()].toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return resolveGraph(files, request.folderName);
}

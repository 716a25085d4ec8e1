import { getHeapStatistics } from "node:v8";
import { tryTo } from "@ancalagon/fs";
import { FactsCache, isAdded, isManifest, NO_LANGUAGE, resolveGraph, unpackFacts } from "@ancalagon/graph";
import type { FactLanguage, Graph, Language, LineRange, ReadFile } from "@ancalagon/graph";
import type { ResolvedPath } from "@ancalagon/tools";
import { ANSWERS } from "../helper-jobs.ts";
import { NO_ANSWER, prepareHelper } from "../run-helper.ts";
import type { CodeSettings } from "../settings.ts";
import { identify } from "./identify.ts";
import { readSource, type ParserContext } from "./parse-files.ts";

/** A graph is held in memory whole, where it takes up to 25 times the room of its source. So it takes no more than this. */
const MOST_GRAPH_MIB = Math.min(100, Math.floor(getHeapStatistics().heap_size_limit / 2 ** 20 / 30));

/** About so much text goes to one helper process. */
const BATCH_LENGTH = 8 * 2 ** 20;

export interface GraphRequest {
  /** Each file has its path in the graph as `shown`. */
  readonly files: readonly ResolvedPath[];
  /** This is the name of the folder at which those paths start. */
  readonly folderName: string;
  readonly encoding?: string | null;
  /** This hears how many characters of those that the cache does not have are parsed. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** This file has not been parsed yet. */
interface Source {
  readonly file: ReadFile;
  readonly language: FactLanguage;
  readonly text: string;
  readonly key: string | undefined;
}

/** A cache inside a root could have come with the folder under study, or be written by an agent. */
function openCache({ workspace: { fs, boundary } }: ParserContext, { cacheDir }: CodeSettings): FactsCache | undefined {
  const folder = tryTo(() => fs.realPath(cacheDir.join("graph")));
  const isExposed = [...boundary.readRoots, ...boundary.writeRoots].some((root) => folder?.isWithin(fs.realPath(root)));
  return folder && !isExposed ? new FactsCache(folder) : undefined;
}

function findGarbledLines(text: string): LineRange[] {
  return text
    .split("\n")
    .flatMap((line, index) => (line.includes("\uFFFD") ? { start_line: index + 1, end_line: index + 1 } : []));
}

function withFacts(file: ReadFile, packed: Buffer): ReadFile {
  try {
    return { ...file, facts: unpackFacts(packed) };
  } catch (error) {
    if (error instanceof RangeError) return { ...file, reason: "it nests too deep" };
    throw error;
  }
}

/** Reads the files, and sorts them into those that need no parser, those that the cache has, and the rest. */
async function readFiles(ctx: ParserContext, settings: CodeSettings, request: GraphRequest, cache?: FactsCache) {
  const ready: ReadFile[] = [];
  const cached: { file: ReadFile; packed: Buffer }[] = [];
  const sources: Source[] = [];
  let length = 0;

  async function take(place: ResolvedPath, language: Language): Promise<unknown> {
    const known = { path: place.shown, language };
    if (length > MOST_GRAPH_MIB * 2 ** 20)
      return ready.push({ ...known, reason: `beyond the first ${MOST_GRAPH_MIB} MiB of source` });
    const read = await readSource(ctx, place, request.encoding);
    if (read.kind !== "text") return ready.push({ ...known, reason: read.why });
    const [{ text }, [misread]] = [read, read.misread];
    length += text.length;
    const file = misread
      ? { ...known, reason: `it is not valid ${misread.encoding}`, gaps: findGarbledLines(text) }
      : known;
    if (isAdded(language)) return ready.push({ ...file, text });
    const key = cache?.makeKey(text, language);
    const packed = key === undefined ? undefined : cache?.find(key);
    return packed ? cached.push({ file, packed }) : sources.push({ file, language, text, key });
  }

  for (const place of request.files) {
    const language = await identify(ctx.workspace, settings, place, request.encoding);
    const manifest = !language && isManifest(place.real.name) ? await readSource(ctx, place, "utf-8") : undefined;
    if (language) await take(place, language);
    else
      ready.push({
        path: place.shown,
        reason: NO_LANGUAGE,
        manifest: manifest?.kind === "text" ? manifest.text : undefined,
      });
  }
  return { ready, cached, sources };
}

/** Makes the graph of some files. Only those that the cache does not have are parsed, and that in the helper process. */
export async function loadGraph(ctx: ParserContext, settings: CodeSettings, request: GraphRequest): Promise<Graph> {
  const cache = openCache(ctx, settings);
  const runJobs = prepareHelper(ctx.signal, settings.limits, ANSWERS.facts);
  const { ready, cached, sources } = await readFiles(ctx, settings, request, cache);
  let [total, done] = [0, 0];
  const batches = Map.groupBy(sources, ({ text }) => Math.floor((total += text.length) / BATCH_LENGTH));

  async function parse(): Promise<ReadFile[]> {
    const parsed: ReadFile[] = [];
    for (const batch of batches.values()) {
      const jobs = batch.map(({ text, language }) => ({ kind: "facts" as const, text, language }));
      const waiting = batch.values();
      const results = await runJobs(jobs, () =>
        request.onProgress?.((done += waiting.next().value?.text.length ?? 0), total),
      );
      for (const [index, { file, key }] of batch.entries()) {
        const result = results[index] ?? NO_ANSWER;
        const packed = Buffer.from(result.kind === "answered" ? result.answer : "", "base64");
        if (result.kind === "answered" && key !== undefined) cache?.add(key, packed);
        parsed.push(result.kind === "answered" ? withFacts(file, packed) : { ...file, reason: result.why });
      }
    }
    cache?.trim();
    return parsed;
  }

  // The cached facts are unpacked while the helper works.
  const unpack = async () => cached.splice(0).map(({ file, packed }) => withFacts(file, packed));
  const files = [ready, ...(await Promise.all([parse(), unpack()]))].flat();
  return resolveGraph(
    files.toSorted((a, b) => (a.path < b.path ? -1 : 1)),
    request.folderName,
  );
}

import { DISK, errorCode, PurePath, type PathLike } from "@ancalagon/fs";
import { NO_LANGUAGE } from "./read/grammars.ts";
import * as v from "valibot";
import type { AddedLanguage } from "./languages/added.ts";
import {
  findLanguage,
  isAdded,
  isManifest,
  readFacts,
  recogniseLanguage,
  START_LENGTH,
  type ExtraLanguage,
} from "./languages/index.ts";
import type { Graph } from "./query/graph.ts";
import { NamedLineRules } from "./read/line-rules.ts";
import { basename } from "./resolve/folder.ts";
import { resolveGraph, type ReadFile } from "./resolve/resolve-graph.ts";

/** No larger file is parsed. */
export const MOST_SOURCE_MIB = 16;

export interface GraphOptions {
  /** These stand in for a parser in languages that have none. */
  readonly lineRules?: readonly v.InferInput<typeof NamedLineRules>[];
  /** An add-on brings these, as @ancalagon/mainframe does. */
  readonly languages?: readonly AddedLanguage[];
}

function listExtras({ lineRules = [], languages = [] }: GraphOptions): ExtraLanguage[] {
  return [...v.parse(v.array(NamedLineRules), lineRules), ...languages];
}

/** Says why a text cannot be parsed, if it cannot. It `isMisread` if its bytes were not valid in their encoding. */
export function findTextFault(text: string, isMisread = false): string | undefined {
  const start = text.slice(0, 1000);
  // EBCDIC looks like this. Mere comments in another encoding leave the lines, and the code, as they are.
  const isGarbled = isMisread && !start.includes("\n") && start.split("\uFFFD").length - 1 > start.length / 10;
  if (start.includes("\0") || isGarbled) return "binary, or in another `encoding`";
  return text.includes("\r") && !text.includes("\n") ? "lines end in CR alone" : undefined;
}

async function readText(path: string, text: string, extras: readonly ExtraLanguage[]): Promise<ReadFile> {
  const language = findLanguage(basename(path), extras) ?? recogniseLanguage(text, extras);
  if (!language) return { path, reason: NO_LANGUAGE, manifest: isManifest(basename(path)) ? text : undefined };
  const reason = findTextFault(text);
  if (reason) return { path, language, reason };
  const plain = text.replaceAll("\r\n", "\n");
  return isAdded(language)
    ? { path, language, text: plain }
    : { path, language, facts: await readFacts(plain, language) };
}

/** Returns the graph of some texts, by their paths. It runs in this process, with no limit of time or memory but the caller's. */
export async function graphTexts(texts: Readonly<Record<string, string>>, options: GraphOptions = {}): Promise<Graph> {
  const extras = listExtras(options);
  const files: ReadFile[] = [];
  for (const [path, text] of Object.entries(texts)) files.push(await readText(path, text, extras));
  return resolveGraph(files);
}

async function readFile(file: PurePath, path: string, extras: readonly ExtraLanguage[]): Promise<ReadFile> {
  const read = (length: number) => new TextDecoder().decode(DISK.readBytes(file, { offset: 0, length }));
  let language = findLanguage(file.name, extras);
  try {
    language ??= recogniseLanguage(read(START_LENGTH), extras);
    if (!language && !isManifest(file.name)) return { path, reason: NO_LANGUAGE };
    const { size } = DISK.stat(file);
    if (size > MOST_SOURCE_MIB * 2 ** 20) return { path, language, reason: `larger than ${MOST_SOURCE_MIB} MiB` };
    return await readText(path, read(size), extras);
  } catch (error) {
    if (!["EACCES", "ENOENT"].includes(errorCode(error))) throw error;
    return { path, language, reason: "unreadable" };
  }
}

async function* readFolder(top: PurePath, folder: PurePath, extras: readonly ExtraLanguage[]): AsyncIterable<ReadFile> {
  for (const { name, kind } of DISK.list(folder)) {
    const file = folder.join(name);
    const path = file.relativeTo(top);
    if (kind === "folder" && name !== ".git" && name !== "node_modules") yield* readFolder(top, file, extras);
    else if (kind === "file") yield await readFile(file, path, extras);
    else yield { path, reason: "it is a link, or holds no source of its own" };
  }
}

/** Returns the graph of the UTF-8 files below a folder. It runs as `graphTexts` does, and hides no file. */
export async function graphFolder(folder: PathLike, options: GraphOptions = {}): Promise<Graph> {
  const top = DISK.realPath(PurePath.of(folder));
  if (DISK.stat(top).kind !== "folder") throw new Error(`${folder.toString()} is not a folder.`);
  const files: ReadFile[] = [];
  for await (const file of readFolder(top, top, listExtras(options))) files.push(file);
  return resolveGraph(files, top.name);
}

import { DISK, errorCode, PurePath, type PathLike } from "@ancalagon/fs";
import * as v from "valibot";
import { findLanguage, isManifest, readFacts } from "./languages/index.ts";
import type { Graph } from "./query/graph.ts";
import { NamedLineRules, type LineRules } from "./read/line-rules.ts";
import { basename } from "./resolve/folder.ts";
import { resolveGraph, type ReadFile } from "./resolve/resolve-graph.ts";

/** No larger file is parsed. */
export const MOST_SOURCE_MIB = 16;

export const NO_LANGUAGE = "there is no parser for its language";

export interface GraphOptions {
  /** These stand in for a parser in languages that have none. */
  readonly lineRules?: readonly v.InferInput<typeof NamedLineRules>[];
}

/** Says why a text cannot be parsed, if it cannot. It `isMisread` if its bytes were not valid in their encoding. */
export function findTextFault(text: string, isMisread = false): string | undefined {
  const start = text.slice(0, 1000);
  // EBCDIC looks like this. Mere comments in another encoding leave the lines, and the code, as they are.
  const isGarbled = isMisread && !start.includes("\n") && start.split("\uFFFD").length - 1 > start.length / 10;
  if (start.includes("\0") || isGarbled) return "binary, or in another `encoding`";
  return text.includes("\r") && !text.includes("\n") ? "lines end in CR alone" : undefined;
}

async function readText(path: string, text: string, rules: readonly LineRules[]): Promise<ReadFile> {
  const language = findLanguage(basename(path), rules);
  if (!language) return { path, reason: NO_LANGUAGE, manifest: isManifest(basename(path)) ? text : undefined };
  const reason = findTextFault(text);
  return reason
    ? { path, language, reason }
    : { path, language, facts: await readFacts(text.replaceAll("\r\n", "\n"), language) };
}

/** Returns the graph of some texts, by their paths. It runs in this process, with no limit of time or memory but the caller's. */
export async function graphTexts(
  texts: Readonly<Record<string, string>>,
  { lineRules = [] }: GraphOptions = {},
): Promise<Graph> {
  const rules = v.parse(v.array(NamedLineRules), lineRules);
  const files: ReadFile[] = [];
  for (const [path, text] of Object.entries(texts)) files.push(await readText(path, text, rules));
  return resolveGraph(files);
}

async function* readFolder(top: PurePath, folder: PurePath, rules: readonly LineRules[]): AsyncIterable<ReadFile> {
  for (const { name, kind } of DISK.list(folder)) {
    const [file, language] = [folder.join(name), findLanguage(name, rules)];
    const path = file.relativeTo(top);
    if (kind === "folder" && name !== ".git" && name !== "node_modules") yield* readFolder(top, file, rules);
    else if (kind !== "file") yield { path, reason: "it is a link, or holds no source of its own" };
    else if (!language && !isManifest(name)) yield { path, reason: NO_LANGUAGE };
    else if (DISK.stat(file).size > MOST_SOURCE_MIB * 2 ** 20)
      yield { path, language, reason: `larger than ${MOST_SOURCE_MIB} MiB` };
    else {
      try {
        yield await readText(path, new TextDecoder().decode(DISK.readBytes(file)), rules);
      } catch (error) {
        if (!["EACCES", "ENOENT"].includes(errorCode(error))) throw error;
        yield { path, language, reason: "unreadable" };
      }
    }
  }
}

/** Returns the graph of the UTF-8 files below a folder. It runs as `graphTexts` does, and hides no file. */
export async function graphFolder(folder: PathLike, { lineRules = [] }: GraphOptions = {}): Promise<Graph> {
  const top = DISK.realPath(PurePath.of(folder));
  if (DISK.stat(top).kind !== "folder") throw new Error(`${folder.toString()} is not a folder.`);
  const files: ReadFile[] = [];
  for await (const file of readFolder(top, top, v.parse(v.array(NamedLineRules), lineRules))) files.push(file);
  return resolveGraph(files, top.name);
}

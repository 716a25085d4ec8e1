// What the runtime needs to know of a traversal's stored files. The add-on that writes them has their full schemas.
import { childName, Ordinal, readJson, ROOT, runFiles, taskFiles } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import { readJournal } from "@ancalagon/store";
import * as v from "valibot";

const AskLine = v.object({
  task: v.string(),
  edition: v.optional(Ordinal),
  shown: v.array(v.object({ path: v.string(), start_line: Ordinal, end_line: Ordinal })),
  refused: v.optional(v.string()),
});
export type AskLine = v.InferOutput<typeof AskLine>;

const AskGaps = v.array(v.object({ task: v.string() }));
const PathGaps = v.array(v.object({ path: v.string() }));

const WalkResult = v.object({
  summary: v.string(),
  complete: v.boolean(),
  coverage: v.object({
    unanswered: AskGaps,
    /** A result in format 1 lacks this, although it may have such answers. */
    forced: v.optional(AskGaps),
    stale: v.optional(AskGaps, []),
    unread: PathGaps,
    misread: v.optional(PathGaps, []),
  }),
});
export type WalkResult = v.InferOutput<typeof WalkResult>;

/** Where a traversal's own files are in its task's folder. */
export function walkFiles(folder: PurePath) {
  return {
    program: folder.join("program.ts"),
    contracts: folder.join("contracts.json"),
    asks: folder.join("asks.jsonl"),
    outdated: folder.join("outdated.json"),
    taken: folder.join("taken.json"),
    result: taskFiles(folder).answer,
  };
}

/** Whether the task in `folder` is a traversal. No tool can write the file that marks one. */
export function isWalk(fs: FileSystem, folder: PurePath): boolean {
  return fs.stat(walkFiles(folder).asks).kind === "file";
}

/** Reads the last line about each of a traversal's asks, by the ask's name. */
export function readAsks(fs: FileSystem, folder: PurePath): Map<string, AskLine> {
  return new Map(readJournal(fs, walkFiles(folder).asks, AskLine).map((ask) => [ask.task, ask]));
}

/** Returns the id of the child that answers an ask. Each time that the ask is made again, it gets a new child. */
export function nameAskTask({ task, edition }: Pick<AskLine, "task" | "edition">): string {
  return edition === undefined ? task : `${task}-${edition}`;
}

/** Reads the paths of the files that a traversal read, outlined or showed from end to end. Format 1 kept no such list. */
export function readTaken(fs: FileSystem, folder: PurePath): string[] {
  const { taken } = walkFiles(folder);
  return fs.stat(taken).kind === "file" ? readJson(fs, taken, v.array(v.string())) : [];
}

/** Reads the result of the traversal in `folder`. It has none until it has reached its end. */
export function readWalkResult(fs: FileSystem, folder: PurePath): WalkResult | undefined {
  const { result } = walkFiles(folder);
  return fs.stat(result).kind === "file" ? readJson(fs, result, WalkResult) : undefined;
}

/** Returns the full names of the asks that a traversal found out of date. Any other task has none. */
export function findOutdatedAsks(fs: FileSystem, run: PurePath, walk: string): string[] {
  const { outdated } = walkFiles(runFiles(run).task(walk));
  const ids = fs.stat(outdated).kind === "file" ? readJson(fs, outdated, v.array(v.string())) : [];
  return ids.map((id) => childName(walk, id));
}

/** Returns a look-up of each task's children by their folders' names, for a reader with no bus. It lists the run once. */
export function indexChildren(fs: FileSystem, run: PurePath): (parent: string) => readonly string[] {
  const parentOf = (name: string) => (name.includes(".") ? name.slice(0, name.lastIndexOf(".")) : ROOT);
  const list = () => fs.list(runFiles(run).task("")).flatMap(({ name }) => (name === ROOT ? [] : [name]));
  let children: ReadonlyMap<string, readonly string[]> | undefined;
  return (parent) => (children ??= Map.groupBy(list(), parentOf)).get(parent) ?? [];
}

import { childName, readJournal, readJson, runFiles } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import type { Workspace } from "@ancalagon/tools";
import * as v from "valibot";
import { Coverage } from "../host/coverage.ts";
import { AskRecord, walkFiles } from "../host/files.ts";
import { memoryOf, type Memory } from "./memory.ts";

/** One time that an earlier run made an ask. It has no memory if it went unanswered. */
export interface Precedent {
  readonly digests: AskRecord["digests"];
  readonly memory: Memory | undefined;
}

/** The names of a run's tasks that are traversals. */
export function walksIn(fs: FileSystem, run: PurePath): string[] {
  const { task } = runFiles(run);
  const names = fs.list(task("")).map(({ name }) => name);
  return names.filter((name) => fs.stat(walkFiles(task(name)).asks).kind === "file");
}

function unansweredIn(fs: FileSystem, folder: PurePath): Set<string> {
  const { result } = walkFiles(folder);
  if (fs.stat(result).kind !== "file") return new Set();
  return new Set(readJson(fs, result, v.object({ coverage: Coverage })).coverage.unanswered.map(({ task }) => task));
}

/** Looks asks up in an earlier run, finished or not. It reads only files, and changes none. */
export function precedentsIn(workspace: Workspace, run: PurePath): (task: string) => Precedent[] {
  const { fs } = workspace;
  const { task: folderOf } = runFiles(run);
  const walks = walksIn(fs, run).map((name) => ({
    name,
    records: new Map(readJournal(fs, walkFiles(folderOf(name)).asks, AskRecord).map((record) => [record.task, record])),
    unanswered: unansweredIn(fs, folderOf(name)),
  }));
  return (task) =>
    walks.flatMap(({ name, records, unanswered }) => {
      const record = records.get(task);
      if (!record) return [];
      const recall = () => record.reused ?? memoryOf(workspace, folderOf(childName(name, task)));
      return [{ digests: record.digests, memory: unanswered.has(task) ? undefined : recall() }];
    });
}

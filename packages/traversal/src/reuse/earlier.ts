import { childName, readJson, runFiles } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import { isWalk, nameAskTask, readWalkResult, walkFiles } from "@ancalagon/runtime";
import { readJournal } from "@ancalagon/store";
import type { Workspace } from "@ancalagon/tools";
import * as v from "valibot";
import { AskRecord } from "../host/files.ts";
import { digest } from "../host/pass.ts";
import { openMemories, type Memory } from "./memory.ts";

/** One time that an earlier run made an ask. It has no memory if it went unanswered. */
export interface Precedent {
  readonly digests: AskRecord["digests"];
  readonly memory: Memory | undefined;
}

type Precedents = (task: string) => Precedent[];

const Rerun = v.object({ reuse: v.optional(v.object({ path: v.string() })) });

/** The names of a run's tasks that are traversals. */
export function walksIn(fs: FileSystem, run: PurePath): string[] {
  const { task } = runFiles(run);
  return fs.list(task("")).flatMap(({ name }) => (isWalk(fs, task(name)) ? [name] : []));
}

/** Returns the folder that the run in `run` was told to reuse, if it is a rerun. */
export function findReusedRun(fs: FileSystem, run: PurePath): PurePath | undefined {
  const { config } = runFiles(run);
  const reuse = fs.stat(config).kind === "file" ? readJson(fs, config, Rerun).reuse : undefined;
  return reuse && fs.realPath(run.join(reuse.path));
}

/** Looks asks up in an earlier run, finished or not. It reads only files, and changes none. */
export function precedentsIn(workspace: Workspace, run: PurePath, later: readonly PurePath[] = []): Precedents {
  const { fs } = workspace;
  const { task: folderOf } = runFiles(run);
  const recall = openMemories(workspace, run);
  const walks = walksIn(fs, run).map((name) => ({
    name,
    records: new Map(readJournal(fs, walkFiles(folderOf(name)).asks, AskRecord).map((record) => [record.task, record])),
    unanswered: new Set(readWalkResult(fs, folderOf(name))?.coverage.unanswered.map(({ task }) => task)),
  }));
  let sources: Precedents | undefined;

  /** A rerun in format 1 kept only part of what a reused answer rested on. The run that it came from has the rest. */
  function complete(task: string, memory: Memory): Memory {
    if (memory.reviewed) return memory;
    const source = findReusedRun(fs, run);
    if (!source || later.some((other) => other.equals(source))) return memory;
    sources ??= precedentsIn(workspace, source, [...later, run]);
    const originals = sources(task).flatMap((precedent) => precedent.memory ?? []);
    return originals.find(({ answer }) => digest(answer) === digest(memory.answer)) ?? memory;
  }

  return (task) =>
    walks.flatMap(({ name, records, unanswered }) => {
      const record = records.get(task);
      if (!record) return [];
      const { digests, reused } = record;
      if (unanswered.has(task)) return [{ digests, memory: undefined }];
      return [{ digests, memory: reused ? complete(task, reused) : recall(childName(name, nameAskTask(record))) }];
    });
}

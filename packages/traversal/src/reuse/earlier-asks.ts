import { childName } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { openRunFolder, type RunFolder } from "@ancalagon/store";
import type { Workspace } from "@ancalagon/tools";
import * as v from "valibot";
import { digest } from "../engine/pass.ts";
import { declareWalkFiles, listWalks, nameAskTask, readAsks } from "../stored/files.ts";
import type { AskRecord, Memory } from "../stored/schemas.ts";
import { openMemories } from "./saved-answers.ts";

/** One time that an earlier run made an ask. It has no memory if it went unanswered. */
export interface Precedent {
  readonly digests: AskRecord["digests"];
  readonly memory: Memory | undefined;
}

type Precedents = (task: string) => Precedent[];

const Rerun = v.object({ reuse: v.optional(v.object({ path: v.string() })) });

/** Returns the folder that a run was told to reuse, if it is a rerun. */
export function findReusedRun({ fs, dir, config }: RunFolder): PurePath | undefined {
  const reuse = config(Rerun).find()?.reuse;
  return reuse && fs.realPath(dir.join(reuse.path));
}

/** Looks asks up in an earlier run, finished or not. It reads only files, and changes none. */
export function precedentsIn(workspace: Workspace, run: RunFolder, later: readonly PurePath[] = []): Precedents {
  const recall = openMemories(workspace, run);
  const walks = listWalks(run).map((name) => ({
    name,
    records: readAsks(run.task(name)),
    unanswered: new Set(
      declareWalkFiles(run.task(name))
        .result.find()
        ?.coverage.unanswered.map(({ task }) => task),
    ),
  }));
  let sources: Precedents | undefined;

  /** A rerun in format 1 kept only part of what a reused answer rested on. The run that it came from has the rest. */
  function complete(task: string, memory: Memory): Memory {
    if (memory.reviewed) return memory;
    const source = findReusedRun(run);
    if (!source || later.some((other) => other.equals(source))) return memory;
    sources ??= precedentsIn(workspace, openRunFolder(run.fs, source), [...later, run.dir]);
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

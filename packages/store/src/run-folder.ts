import { BusAddress, ForkPlan, Pace, runFiles, RunPlace, type ContractLike } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import * as v from "valibot";
import type { Secrets } from "./secrets.ts";
import { declareJson } from "./stored-file.ts";
import { openTaskFolder, type TaskFolder } from "./task-folder.ts";

/** The files of one run. */
export type RunFolder = ReturnType<typeof openRunFolder>;

/** Declares each file of a run once. It touches no file itself. */
export function openRunFolder(fs: FileSystem, dir: PurePath, secrets: Secrets = []) {
  const paths = runFiles(dir);
  let latest: TaskFolder | undefined;
  /** Callers often name one task several times in a row, and to declare its files takes longer than to read one. */
  function task(name: string): TaskFolder {
    const folder = paths.task(name);
    return (latest = latest?.dir.equals(folder) ? latest : openTaskFolder(fs, folder, secrets));
  }
  return {
    fs,
    dir,
    secrets,
    paths,
    /** The config's schema depends on the add-ons that are installed, so the reader brings it. */
    config: <T>(schema: ContractLike<T>) => declareJson(fs, paths.config, { schema }),
    busAddress: declareJson(fs, paths.busAddress, { schema: BusAddress }),
    place: declareJson(fs, paths.place, { schema: RunPlace }),
    /** This holds the pace of each rate limit that the run has met. */
    pace: declareJson(fs, paths.pace, { schema: v.record(v.string(), Pace) }),
    unfinishedFork: declareJson(fs, paths.unfinishedFork, { schema: ForkPlan }),
    task,

    /** Returns whether the folder holds a run, which it does from when its config is written. */
    isRun: () => fs.stat(paths.config).kind === "file",
    hasTasks: () => fs.stat(paths.tasks).kind !== "missing",
    listTasks: () => fs.list(paths.tasks).map(({ name }) => name),
  };
}

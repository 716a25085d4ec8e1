import { codeOf, type FileSystem, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { readJson } from "./json.ts";
import { taskFiles } from "./task.ts";

/** The content of watches.json: each path from the config's folder, and how it looked when the task last knew of it. */
export const Watches = v.array(v.object({ path: v.string(), stamp: v.string() }));
export type Watches = v.InferOutput<typeof Watches>;

/** What the task in `folder` is watching. */
export function watchesIn(fs: FileSystem, folder: PurePath): Watches {
  const path = taskFiles(folder).watches;
  return fs.stat(path).kind === "missing" ? [] : readJson(fs, path, Watches);
}

/** Differs once a file has changed, come or gone, or a folder has gained or lost an entry. */
export function stampOf(fs: FileSystem, path: PurePath): string {
  try {
    const { kind, size, mtimeMs } = fs.stat(path);
    return kind === "missing" ? kind : `${kind} ${size} ${mtimeMs}`;
  } catch (error) {
    // To lose the right to look is a change like any other, and must not stop a supervisor.
    if (codeOf(error) === "") throw error;
    return codeOf(error);
  }
}

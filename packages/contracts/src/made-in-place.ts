import type { FileSystem, PurePath } from "@ancalagon/fs";
import { taskFiles } from "./task.ts";

/** How long after a start its first spec may be written. */
const START_MS = 10_000;

/**
 * Returns whether the task in `folder` was made where it lies, at the time `started`. A clone or an archive can bring any
 * content, but cannot set the change time of a spec, which is written once.
 */
export function wasMadeInPlace(fs: FileSystem, folder: PurePath, started: string): boolean {
  return Math.abs(fs.stat(taskFiles(folder).spec).ctimeMs - Date.parse(started)) < START_MS;
}

import { taskFiles } from "@ancalagon/contracts";
import { tryTo, type FileSystem, type PurePath } from "@ancalagon/fs";

/** A run writes its first spec within this time of its start. */
const START_MS = 10_000;

/**
 * Returns whether the task in the real `folder` was made where it lies, at the time `started`. A clone or an archive can bring any
 * content, but cannot set the change time of a spec, which is written once.
 */
export function wasMadeInPlace(fs: FileSystem, folder: PurePath, started: string): boolean {
  const { spec } = taskFiles(folder);
  // The change time of a missing file, or of one that a link leads to, can be known in advance.
  if (!tryTo(() => fs.realPath(spec).equals(spec))) return false;
  const { kind, ctimeMs } = fs.stat(spec);
  return kind === "file" && Math.abs(ctimeMs - Date.parse(started)) < START_MS;
}

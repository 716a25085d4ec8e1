import type { FileSystem, PurePath } from "@ancalagon/fs";

/** A folder keeps itself out of Git by this file. */
export const IGNORE_FILE = ".gitignore";

/**
 * Makes a folder for transcripts, which hold whatever an agent has read. Git ignores it, and unless it `isShared` no other
 * user can open it. A folder that already holds something is left as it is, since it may be a project's own.
 */
export function makePrivateFolder(fs: FileSystem, folder: PurePath, isShared = false): void {
  fs.makeFolder(folder);
  if (fs.list(folder).length > 0) return;
  if (!isShared) fs.makePrivate(folder);
  fs.writeNew(folder.join(IGNORE_FILE), "*\n");
}

import type { FileSystem, PurePath } from "@ancalagon/fs";

/**
 * Returns a test of whether files that are never rewritten are still the ones that are there now. An open bus and a held
 * lock outlive their files, so without this a process would go on writing into whatever took its run's place.
 */
export function watchForRemoval(fs: FileSystem, paths: readonly PurePath[]): () => boolean {
  const written = paths.map((path) => fs.stat(path).mtimeMs);
  return () => paths.every((path, index) => fs.stat(path).mtimeMs === written[index]);
}

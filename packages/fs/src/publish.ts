import { tryTo } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import type { PurePath } from "./pure-path.ts";

/** Returns a new path in `folder`, at which a file is written before it is put in place. */
export const nameStaged = (folder: PurePath) =>
  folder.join(`.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);

/**
 * Replaces a file in one step, as `fs.write` does, but lets other work go on while its content is synced. Through
 * `deferSyncs`, the file appears only once all that was written before it is synced too.
 */
export async function publish(fs: FileSystem, path: PurePath, data: string | Uint8Array): Promise<void> {
  const staged = nameStaged(path.parent);
  try {
    fs.writeCopy(staged, data);
    await fs.sync([staged]);
    fs.rename(staged, path);
  } catch (error) {
    tryTo(() => fs.remove(staged));
    throw error;
  }
}

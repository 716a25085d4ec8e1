import type { FileSystem } from "./file-system.ts";
import type { PurePath } from "./pure-path.ts";

/**
 * Wraps `fs` for the one writer of the files in `folder`. What it appends or renames there is seen at once, and is synced by its
 * next `sync`, along with the paths that this is given. So one wait covers all that was written before it.
 */
export function deferSyncs(fs: FileSystem, folder: PurePath): FileSystem {
  const owed = new Map<string, PurePath>();
  /** The folder's entry for each of these files has been synced, or is owed. */
  const entered = new Set<string>();
  let synced = Promise.resolve();
  const owe = (path: PurePath) => void owed.set(path.text, path);

  return {
    ...fs,

    append(path, data, when = "synced") {
      if (when === "unsynced" || !path.parent.equals(folder)) return fs.append(path, data, when);
      fs.append(path, data, "unsynced");
      owe(path);
      if (!entered.has(path.text)) owe(folder);
      entered.add(path.text);
    },

    rename(from, to, when = "synced") {
      if (when === "unsynced" || !to.parent.equals(folder)) return fs.rename(from, to, when);
      fs.rename(from, to, "unsynced");
      owe(folder);
    },

    async sync(paths = []) {
      paths.forEach(owe);
      // An earlier sync that is still under way is waited for too. If one has failed, every later one fails.
      if (owed.size > 0) synced = Promise.all([synced, fs.sync([...owed.values()])]).then(() => undefined);
      owed.clear();
      await synced;
    },
  };
}

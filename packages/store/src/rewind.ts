import { PurePath, type FileSystem } from "@ancalagon/fs";
import type { StoredFile } from "./stored-file.ts";
import type { TaskCut } from "./task-cut.ts";
import type { TaskFolder } from "./task-folder.ts";

/** A crash leaves files with these endings. */
const SCRAP = /\.(torn|tmp)$/;

function listFiles(fs: FileSystem, folder: PurePath): PurePath[] {
  return fs.list(folder).flatMap(({ name, kind }) => {
    if (kind === "folder") return listFiles(fs, folder.join(name));
    return kind === "file" && !SCRAP.test(name) ? [folder.join(name)] : [];
  });
}

/**
 * Makes `target` hold a task's folder as it was at `cut`. The target is another folder for a fork, and the same folder
 * in a file system that keeps its changes in memory for a replay. `addOnFiles` are those that add-ons declare in `source`.
 */
export function rewind(
  source: TaskFolder,
  target: { readonly fs: FileSystem; readonly dir: PurePath },
  cut: TaskCut,
  addOnFiles: readonly StoredFile[] = [],
): void {
  const { fs } = target;
  const locate = (path: PurePath) => target.dir.join(path.relativeTo(source.dir));
  const rewound = [...source.files, ...addOnFiles].flatMap((file) => file.rewind(cut));

  const changed = new Set(rewound.map(({ path }) => path.text));
  for (const path of listFiles(source.fs, source.dir)) {
    const copy = locate(path);
    const isThere = copy.equals(path) && fs.stat(copy).kind === "file";
    if (!changed.has(path.text) && !isThere) fs.write(copy, source.fs.readBytes(path));
  }
  for (const { path, content } of rewound) {
    if (content !== undefined) fs.write(locate(path), content);
    else if (fs.stat(locate(path)).kind === "file") fs.remove(locate(path));
  }
}

import { isViewTop, locateView, locateViewed } from "@ancalagon/contracts";
import { tryTo, type FileSystem, type PurePath } from "@ancalagon/fs";

/**
 * Returns `path` with each name written as its folder has it. Unicode has two ways to write "é" that look the same, and
 * most file systems tell them apart. A name that is there as it was given is kept.
 */
export function spellAsStored(fs: FileSystem, path: PurePath): PurePath {
  if (!/\P{ASCII}/u.test(path.text)) return path;
  const respelled = tryTo(() => {
    if (fs.stat(fs.realPath(path)).kind !== "missing") return path;
    const folder = spellAsStored(fs, path.parent);
    const alike = fs.list(fs.realPath(folder)).filter(({ name }) => name.normalize() === path.name.normalize());
    if (alike.length === 0 && isViewTop(path)) return locateView(spellAsStored(fs, locateViewed(path)));
    return folder.join((alike.find(({ name }) => name === path.name) ?? alike[0] ?? path).name);
  });
  // If the system refused, whoever goes on to use the path meets the same fault, and reports it.
  return respelled ?? path;
}

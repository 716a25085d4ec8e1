import { codeOf, type FileSystem, type PurePath } from "@ancalagon/fs";

/**
 * `path` with each name written as its folder has it. Unicode has two ways to write "é" that look the same, and most
 * file systems tell them apart. A name that is there as it was given is kept.
 */
export function spellAsStored(fs: FileSystem, path: PurePath): PurePath {
  if (!/\P{ASCII}/u.test(path.text)) return path;
  try {
    if (fs.stat(fs.realPath(path)).kind !== "missing") return path;
    const folder = spellAsStored(fs, path.parent);
    const wanted = path.name.normalize();
    const alike = fs.list(fs.realPath(folder)).filter(({ name }) => name.normalize() === wanted);
    return folder.join((alike.find(({ name }) => name === path.name) ?? alike[0] ?? path).name);
  } catch (error) {
    // Whoever goes on to use the path meets the same fault, and reports it.
    if (codeOf(error) === "") throw error;
    return path;
  }
}

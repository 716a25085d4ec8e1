import { tryTo, type FileSystem, type PurePath } from "@ancalagon/fs";
import ignore, { type Ignore } from "ignore";

/** A larger .gitignore is no list of patterns. */
const MOST_BYTES = 2 ** 20;

/**
 * Returns a function that says whether the .gitignore files at and below `top` list a path, which starts at `top`.
 * Git's other sources of patterns belong to one machine, so they are not read.
 */
export function readIgnoreRules(fs: FileSystem, top: PurePath): (path: string, isFolder: boolean) => boolean {
  const byFolder = new Map<string, Ignore | undefined>();

  function load(folder: string): Ignore | undefined {
    const file = top.join(folder, ".gitignore");
    const bytes = tryTo(() =>
      fs.stat(file).kind === "file" ? fs.readBytes(file, { offset: 0, length: MOST_BYTES }) : undefined,
    );
    return (
      bytes && ignore({ ignorecase: false, allowRelativePaths: true }).add(new TextDecoder().decode(bytes).normalize())
    );
  }

  return (path, isFolder) => {
    const names = path.split("/");
    // The deepest file that says anything about a path decides.
    for (let depth = names.length - 1; depth >= 0; depth--) {
      const folder = names.slice(0, depth).join("/");
      if (!byFolder.has(folder)) byFolder.set(folder, load(folder || "."));
      const verdict = byFolder.get(folder)?.test(names.slice(depth).join("/").normalize() + (isFolder ? "/" : ""));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  };
}

import { basename, dirname } from "node:path/posix";
import { addTo } from "../maps.ts";
import type { Facts } from "../read/facts.ts";

export { basename, dirname, join as joinPath } from "node:path/posix";

/** Lists the folders around a path, innermost first. The last is ".". */
export function listAncestors(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...listAncestors(folder)];
}

/** Returns those of `items` whose paths share the most folders with `from`. */
export function findNearest<T>(items: readonly T[], getPath: (item: T) => string, from: string): readonly T[] {
  if (items.length < 2) return items;
  for (const start of [from, ...listAncestors(from)].map((path) => `${path}/`)) {
    const near = items.filter((item) => `${getPath(item)}/`.startsWith(start));
    if (near.length > 0) return near;
  }
  return items;
}

/** A folder tells a linker which files there are. */
export class Folder {
  /** This is the name of the folder at which paths start. */
  readonly name: string;
  /** These are the files of the linker's own languages. */
  readonly facts: ReadonlyMap<string, Facts>;
  /** These are the texts of its manifests, by path. */
  readonly manifests: ReadonlyMap<string, string>;
  readonly #paths: ReadonlySet<string>;
  readonly #byName = new Map<string, string[]>();
  readonly #byFolder = new Map<string, string[]>();

  constructor(name: string, paths: readonly string[], facts: Folder["facts"], manifests: Folder["manifests"]) {
    this.name = name;
    this.facts = facts;
    this.manifests = manifests;
    this.#paths = new Set(paths);
    for (const path of paths) addTo(this.#byName, basename(path).toLowerCase(), path);
    for (const path of facts.keys()) addTo(this.#byFolder, dirname(path), path);
  }

  /** Returns whether there is such a file, in whatever language. */
  has(path: string): boolean {
    return this.#paths.has(path);
  }

  /** Lists the files whose paths end in these names, in any letter case. */
  listEndingWith(tail: string): string[] {
    const end = `/${tail.toLowerCase()}`;
    return this.#byName.get(basename(end))?.filter((path) => `/${path.toLowerCase()}`.endsWith(end)) ?? [];
  }

  /** Lists the files of the linker's languages that lie directly in a folder. */
  listIn(folder: string): readonly string[] {
    return this.#byFolder.get(folder) ?? [];
  }
}

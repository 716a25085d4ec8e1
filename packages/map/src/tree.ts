import type { GraphFile } from "@ancalagon/graph/query";

/** The top folder has the path "". */
export interface Folder {
  readonly path: string;
  readonly folders: Folder[];
  readonly files: GraphFile[];
}

const getParent = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const getName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Returns the top folder of some files. */
export function buildTree(files: readonly GraphFile[]): Folder {
  const top: Folder = { path: "", folders: [], files: [] };
  const folders = new Map([["", top]]);
  function findFolder(path: string): Folder {
    const known = folders.get(path);
    if (known) return known;
    const folder = { path, folders: [], files: [] };
    findFolder(getParent(path)).folders.push(folder);
    folders.set(path, folder);
    return folder;
  }
  for (const file of files) findFolder(getParent(file.path)).files.push(file);
  return top;
}

export const listFilesBelow = ({ files, folders }: Folder): GraphFile[] => [
  ...files,
  ...folders.flatMap(listFilesBelow),
];

export const countLines = (files: readonly GraphFile[]) => files.reduce((sum, { lines }) => sum + lines, 0);

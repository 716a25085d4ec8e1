import { listViewTops } from "@ancalagon/contracts";
import { listRoots, type Workspace } from "@ancalagon/tools";

/** Returns the archive or the program around a path. The view of a class is one file, whose names lead to its neighbours. */
function findWhole(workspace: Workspace, path: string): string | undefined {
  if (workspace.findSource(path) === undefined) return undefined;
  const { fs, boundary } = workspace;
  const tops = listViewTops(boundary.base.join(path)).map((top) => top.relativeTo(boundary.base));
  const views = tops.filter((top) => workspace.findSource(top) !== undefined);
  const isOneFile = (top: string) => {
    const entries = fs.list(workspace.readable(top).real);
    return entries.length <= 1 && entries.every(({ kind }) => kind === "file");
  };
  return views.findLast((top) => !isOneFile(top)) ?? views[0];
}

/** Lists where to look for what the code at some paths names: the view that it lies in, or else all the roots. */
export function listSearched(workspace: Workspace, ...paths: readonly string[]): string[] {
  const wholes = paths.map((path) => findWhole(workspace, path));
  const roots = wholes.includes(undefined) ? listRoots(workspace) : [];
  return [...roots, ...new Set(wholes.filter((whole) => whole !== undefined))];
}

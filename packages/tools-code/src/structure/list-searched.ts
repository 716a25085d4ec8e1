import { listViewTops } from "@ancalagon/contracts";
import { listRoots, type Workspace } from "@ancalagon/tools";

/** Returns the archive or the program around a path. A class or a script names its neighbours, so its own view is too narrow. */
function findWhole(workspace: Workspace, path: string): string | undefined {
  if (workspace.findSource(path) === undefined) return undefined;
  const { base } = workspace.boundary;
  const tops = listViewTops(base.join(path)).map((top) => top.relativeTo(base));
  const views = tops.filter((top) => workspace.findSource(top) !== undefined);
  return views.findLast((top) => !/\.(class|[cm]?js)!$/i.test(top)) ?? views[0];
}

/** Lists where to look for what the code at some paths names: the view that it lies in, or else all the roots. */
export function listSearched(workspace: Workspace, ...paths: readonly string[]): string[] {
  const wholes = paths.map((path) => findWhole(workspace, path));
  const roots = wholes.includes(undefined) ? listRoots(workspace) : [];
  return [...roots, ...new Set(wholes.filter((whole) => whole !== undefined))];
}

import { selectFiles, type ResolvedPath, type Workspace } from "@ancalagon/tools";
import { readIgnoreRules } from "@ancalagon/tools-code";
import { isMapOutput } from "./output-folder.ts";
import type { LeftOut } from "./system-map.ts";

/** Lists the files to map, each shown by its path from the folder, and what is left out. */
export function selectSources(workspace: Workspace, folder: ResolvedPath): { files: ResolvedPath[]; leftOut: LeftOut } {
  const isIgnored = readIgnoreRules(workspace.fs, folder.real);
  const ignored: string[] = [];
  const folders = new Set<string>();
  const selections = selectFiles(workspace, { paths: [folder.shown] }, ([, path], isFolder) => {
    if (isFolder) folders.add(path);
    if (isMapOutput(workspace.fs, folder.real.join(path))) return false;
    if (!isIgnored(path, isFolder)) return true;
    ignored.push(isFolder ? `${path}/` : path);
    return false;
  });
  const shorten = (shown: string) => (folder.shown === "." ? shown : shown.slice(folder.shown.length + 1));
  const skipped = selections
    .flatMap((selection) => selection.skipped)
    .map((one) => ({ ...one, path: shorten(one.path) }));
  const list = (isExcluded: boolean) =>
    skipped
      .filter(({ kind }) => (kind === "excluded") === isExcluded)
      .map(({ path }) => (folders.has(path) ? `${path}/` : path));
  return {
    files: selections.flatMap(({ files }) => files.map((file) => ({ ...file, shown: shorten(file.shown) }))),
    leftOut: { ignored, excluded: list(true), passed_over: list(false) },
  };
}

import { VIEW_MARK } from "@ancalagon/contracts";
import { listViewed, selectFiles, type ResolvedPath, type SelectOptions, type Workspace } from "@ancalagon/tools";
import { readIgnoreRules } from "@ancalagon/tools-code";
import { isMapOutput } from "./output-folder.ts";
import type { LeftOut } from "./system-map.ts";

/** Lists the files to map, each shown by its path from the folder, and what is left out. */
export async function selectSources(
  workspace: Workspace,
  folder: ResolvedPath,
  onProgress?: SelectOptions["onProgress"],
): Promise<{ files: ResolvedPath[]; leftOut: LeftOut }> {
  const isIgnored = readIgnoreRules(workspace.fs, folder.real);
  const ignored: string[] = [];
  const folders = new Set<string>();
  const passes: SelectOptions["passes"] = ([, path], isFolder) => {
    if (isFolder) folders.add(path);
    if (isMapOutput(workspace.fs, folder.real.join(path))) return false;
    if (!isIgnored(path, isFolder)) return true;
    ignored.push(isFolder ? `${path}/` : path);
    return false;
  };
  const selections = await selectFiles(
    { workspace },
    { paths: [folder.shown] },
    { passes, seconds: Infinity, onProgress },
  );
  const shorten = (shown: string) => (folder.shown === "." ? shown : shown.slice(folder.shown.length + 1) || ".");
  const skipped = selections
    .flatMap((selection) => selection.skipped)
    .map((one) => ({ ...one, path: shorten(one.path) }));
  const {
    excluded = [],
    lacking = [],
    passed = [],
  } = Object.groupBy(skipped, ({ kind, byView }) => (kind === "excluded" ? kind : byView ? "lacking" : "passed"));
  const list = (some: typeof skipped) => some.map(({ path }) => (folders.has(path) ? `${path}/` : path));
  const files = selections.flatMap((one) => one.files).map((file) => ({ ...file, shown: shorten(file.shown) }));
  // In a view, each file's own view has been tried already.
  const isInView = workspace.fs.findSource(folder.real) !== undefined;
  return {
    files,
    leftOut: {
      ignored,
      excluded: list(excluded),
      passed_over: list(passed),
      not_entered: isInView ? [] : listViewed(workspace, files).map((path) => path + VIEW_MARK),
      not_derived: lacking.map(({ path, why }) => ({ path, reason: `left out, ${why}` })),
    },
  };
}

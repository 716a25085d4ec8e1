import { inline, listSome, VIEW_MARK } from "@ancalagon/contracts";
import type { ResolvedPath, Workspace } from "../../workspace/workspace.ts";
import type { Skipped } from "./gaps.ts";

/** Returns a sentence that leads to a file's view, if it has one. */
export function pointToView(
  { fs }: Pick<Workspace, "fs">,
  { real, shown }: ResolvedPath,
  start?: Buffer,
): string | undefined {
  const holds = fs.describeView(real, start);
  return holds && `Its view, the folder ${inline(shown + VIEW_MARK)}, holds ${holds}.`;
}

/** Returns a bracketed line that names the views of files which a search took as they are, or passed over. */
export function describeViews(shown: readonly string[]): string[] {
  const views = listSome(shown.map((path) => path + VIEW_MARK));
  return shown.length > 0
    ? [`[These views show files as folders of text. To search one, name it in \`paths\`: ${views}]`]
    : [];
}

export function listViewed({ fs }: Workspace, files: readonly ResolvedPath[]): string[] {
  return files.filter(({ real }) => fs.describeView(real)).map(({ shown }) => shown);
}

/** Lists what a view leaves out at or below one of its folders. */
export function listLeftOut(workspace: Workspace, { real, shown }: ResolvedPath): Skipped[] {
  return (workspace.fs.readRemarks(real)?.leftOut ?? []).map(({ path: inner, why, link, isPart }): Skipped => {
    const path =
      [shown, inner]
        .filter((part) => part !== "" && part !== ".")
        .join("/")
        .replaceAll("\n", " ") || ".";
    if (workspace.isExcluded(real.join(inner))) return { kind: "excluded", path, why: "excluded" };
    return {
      kind: link === undefined ? "unread" : "passed over",
      path,
      why: `${isPart ? "in part, " : ""}as ${why}`,
      byView: true,
    };
  });
}

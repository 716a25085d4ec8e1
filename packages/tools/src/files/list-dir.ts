import { formatCount, inline, VIEW_MARK, visible } from "@ancalagon/contracts";
import type { Entry } from "@ancalagon/fs";
import * as v from "valibot";
import { Path } from "../core/argument-schemas.ts";
import { defineTool } from "../core/define-tool.ts";
import type { ResolvedPath, Workspace } from "../workspace/workspace.ts";
import { describeAccess, sha256 } from "./access-records.ts";
import { describeSkipped } from "./search/gaps.ts";
import { listLeftOut } from "./search/view-hints.ts";

function describeEntry(workspace: Workspace, folder: ResolvedPath, { name, kind, isGarbled }: Entry): string {
  const shown = inline(name);
  if (isGarbled) return `${shown}\t${kind} whose name is not UTF-8, so no tool can open it`;
  if (kind === "folder") return `${shown}/`;
  if (kind !== "file") return `${shown}\t${kind === "link" ? "link" : "pipe, socket or device"}`;
  const real = folder.real.join(name);
  const view = workspace.fs.describeView(real) ? `; has a view: ${inline(name + VIEW_MARK)}` : "";
  return `${shown}\t${formatCount(workspace.fs.stat(real).size, "byte")}${view}`;
}

export const listDir = defineTool({
  name: "list_dir",
  description: "List one folder. Folders end in a slash; files have their size.",
  effect: "none",
  input: v.object({ path: Path }),
  run({ path }, { workspace }) {
    if (workspace.isAboveRoots(path)) return ["[You may read only these.]", ...workspace.roots].join("\n");
    const folder = workspace.existing(path, "folder");
    const entries = workspace.fs.list(folder.real).filter(({ name }) => workspace.isVisible(`${folder.shown}/${name}`));
    const names = entries.map(({ name }) => name).join("\n");
    workspace.record({ ...describeAccess("list", folder), sha256: sha256(names) });
    const lines = entries.map((entry) => describeEntry(workspace, folder, entry));
    const notes = workspace.fs.readRemarks(folder.real)?.notes.map((note) => `[${note}]`) ?? [];
    const leftOut = listLeftOut(workspace, folder).filter(({ kind }) => kind !== "excluded");
    const remarks = [...notes, ...describeSkipped(leftOut)].map(visible);
    return [...remarks, ...lines].join("\n") || `[${folder.shown} is empty.]`;
  },
});

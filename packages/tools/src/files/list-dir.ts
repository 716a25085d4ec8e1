import { formatCount, inline } from "@ancalagon/contracts";
import type { Entry } from "@ancalagon/fs";
import * as v from "valibot";
import { Path } from "../core/argument-schemas.ts";
import { defineTool } from "../core/define-tool.ts";
import type { ResolvedPath, Workspace } from "../workspace/workspace.ts";
import { describeAccess, sha256 } from "./access-records.ts";

function describeEntry(workspace: Workspace, folder: ResolvedPath, { name, kind, isGarbled }: Entry): string {
  const shown = inline(name);
  if (isGarbled) return `${shown}\t${kind} whose name is not UTF-8, so no tool can open it`;
  if (kind === "folder") return `${shown}/`;
  if (kind === "file") return `${shown}\t${formatCount(workspace.fs.stat(folder.real.join(name)).size, "byte")}`;
  return `${shown}\t${kind === "link" ? "link" : "pipe, socket or device"}`;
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
    return entries.map((entry) => describeEntry(workspace, folder, entry)).join("\n") || `[${folder.shown} is empty.]`;
  },
});

import { counted } from "@ancalagon/contracts";
import type { Entry } from "@ancalagon/fs";
import * as v from "valibot";
import { defineTool } from "../tool.ts";
import type { Place, Workspace } from "../workspace.ts";
import { mtimeOf, Path, sha256 } from "./common.ts";

function describe(workspace: Workspace, folder: Place, { name, kind }: Entry): string {
  if (kind === "folder") return `${name}/`;
  if (kind === "file") return `${name}\t${counted(workspace.fs.stat(folder.real.join(name)).size, "byte")}`;
  return `${name}\t${kind === "link" ? "link" : "pipe, socket or device"}`;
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
    workspace.record({ kind: "list", path: folder.shown, mtime: mtimeOf(folder), sha256: sha256(names) });
    return entries.map((entry) => describe(workspace, folder, entry)).join("\n") || `[${folder.shown} is empty.]`;
  },
});

import { createHash } from "node:crypto";
import type { Access } from "@ancalagon/contracts";
import { spellFromRoot } from "../workspace/from-root.ts";
import type { ResolvedPath, Workspace } from "../workspace/workspace.ts";
import { MOST_BYTES } from "./file-content.ts";
import type { Hit } from "./search/hits.ts";

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Returns the fields that every record of an access to `place` has. */
export function describeAccess(kind: Access["kind"], { shown, stat }: ResolvedPath) {
  return { kind, path: shown, mtime: new Date(stat.mtimeMs).toISOString() };
}

/** Records that a file was read. One that is too large to hold gets no hash. */
export function recordRead(workspace: Workspace, place: ResolvedPath, lines?: [number, number]): void {
  const hash = place.stat.size <= MOST_BYTES ? sha256(workspace.fs.readBytes(place.real)) : undefined;
  workspace.record({ ...describeAccess("read", place), sha256: hash, lines });
}

/** Records what was asked of a place, and a hash of what came back. */
export function recordSearch(workspace: Workspace, place: ResolvedPath, query: unknown, result: string): void {
  workspace.record({ ...describeAccess("search", place), sha256: sha256(result), query });
}

/** Returns a digest of what was found in a place. */
export function digestFindings({ roots }: Workspace, { shown }: ResolvedPath, found: unknown): string {
  return sha256(JSON.stringify([spellFromRoot(roots, shown), found])).slice(0, 16);
}

/** Records a search by its hits alone, so that a file with none of them changes nothing. `query` has no paths. */
export function recordHits(workspace: Workspace, place: ResolvedPath, query: object, hits: readonly Hit[]): void {
  const unplaced = hits.map(({ path, text }) => [
    spellFromRoot(workspace.roots, path),
    path === "" ? text : text.slice(path.length).replace(/^[:-]\d+(-\d+(?=[: ]))?/, ""),
  ]);
  workspace.record({
    ...describeAccess("search", place),
    sha256: sha256(hits.map(({ text }) => text).join("\n")),
    findings: digestFindings(workspace, place, [query, unplaced]),
    query,
  });
}

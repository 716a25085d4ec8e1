import { createHash } from "node:crypto";
import type { Access } from "@ancalagon/contracts";
import type { ResolvedPath, Workspace } from "../workspace/workspace.ts";
import { MOST_BYTES } from "./file-content.ts";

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

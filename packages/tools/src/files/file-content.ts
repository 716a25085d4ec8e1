import { createHash } from "node:crypto";
import { counted, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import type { Place, Workspace } from "../workspace/workspace.ts";
import { decodeExactly } from "./codec.ts";

/** The largest file that a tool holds in memory whole. */
export const MOST_BYTES = 64 * 2 ** 20;

const SCAN_SECONDS = 60;

export const Path = v.pipe(
  v.string(),
  v.check((path) => path !== "", "must not be empty"),
);

/** An argument that may be left out. Models often send null for that. */
export function omittable<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  const described = v.pipe(schema, v.description(description));
  return v.nullish(described);
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

export function mtimeOf(place: Place): string {
  return new Date(place.stat.mtimeMs).toISOString();
}

/** Notes in access.jsonl that a file was read. One too large to hold has no hash. */
export function recordRead(workspace: Workspace, place: Place, lines?: [number, number]): void {
  const hash = place.stat.size <= MOST_BYTES ? sha256(workspace.fs.readBytes(place.real)) : undefined;
  workspace.record({ kind: "read", path: place.shown, mtime: mtimeOf(place), sha256: hash, lines });
}

/** Notes in access.jsonl what was asked of a place, and a hash of what came back. */
export function recordSearch(workspace: Workspace, place: Place, query: unknown, result: string): void {
  workspace.record({ kind: "search", path: place.shown, mtime: mtimeOf(place), sha256: sha256(result), query });
}

/** A whole file's bytes. */
export function bytesOf(workspace: Workspace, place: Place): Buffer {
  if (place.stat.size <= MOST_BYTES) return workspace.fs.readBytes(place.real);
  throw new Refusal(`${place.shown} has ${counted(place.stat.size, "byte")}; the most this tool takes is 64 MiB.`);
}

/** A file's bytes from its start, for as long as one call may read. */
export async function* piecesOf(workspace: Workspace, place: Place): AsyncIterable<Buffer> {
  const deadline = performance.now() + SCAN_SECONDS * 1000;
  for await (const bytes of workspace.fs.stream(place.real)) {
    if (performance.now() > deadline) {
      throw new Refusal(`That line of ${place.shown} was not reached in ${SCAN_SECONDS} s. Go by byte offsets there.`);
    }
    yield bytes;
  }
}

/** A whole file's text, as `decodeExactly` gives it. */
export function textOf(workspace: Workspace, place: Place): string {
  return decodeExactly(bytesOf(workspace, place), place.shown).text;
}

import { formatCount, Refusal } from "@ancalagon/contracts";
import type { ResolvedPath, Workspace } from "../workspace/workspace.ts";
import { chooseCodecByStart } from "./codec.ts";

/** No tool holds a larger file in memory whole. */
export const MOST_BYTES = 64 * 2 ** 20;

const SCAN_SECONDS = 60;

/** A misread file holds bytes that have no meaning in the encoding that it was read in. */
export interface Misread {
  readonly path: string;
  readonly encoding: string;
}

export function readWholeFile(workspace: Workspace, place: ResolvedPath): Buffer {
  if (place.stat.size <= MOST_BYTES) return workspace.fs.readBytes(place.real);
  throw new Refusal(`${place.shown} has ${formatCount(place.stat.size, "byte")}; the most this tool takes is 64 MiB.`);
}

/** Yields a file's bytes from its start, for as long as one call may read. */
export async function* streamFile(workspace: Workspace, place: ResolvedPath): AsyncIterable<Buffer> {
  const deadline = performance.now() + SCAN_SECONDS * 1000;
  for await (const bytes of workspace.fs.stream(place.real)) {
    if (performance.now() > deadline) {
      throw new Refusal(`That line of ${place.shown} was not reached in ${SCAN_SECONDS} s. Go by byte offsets there.`);
    }
    yield bytes;
  }
}

/** Reads a whole file as `chooseCodec` decides. A tool must pass `misread` on to the model, with `describeMisread`. */
export async function decodeFile(workspace: Workspace, place: ResolvedPath, encoding?: string | null) {
  const bytes = readWholeFile(workspace, place);
  const codec = await chooseCodecByStart(bytes, encoding ?? place.encoding);
  const misread: Misread[] = codec.isValid(bytes) ? [] : [{ path: place.shown, encoding: codec.name }];
  return { text: codec.decode(bytes), misread };
}

import { FORMAT } from "@ancalagon/contracts";
import { tryTo, type FileSystem, type PurePath } from "@ancalagon/fs";
import type { Graph } from "@ancalagon/graph";

/** These paths are not among a map's files. A folder's ends in "/", and stands for all that it holds. */
export interface LeftOut {
  /** The folder's own .gitignore files list these. */
  readonly ignored: readonly string[];
  /** These match `exclude`, or are hidden by default as likely secrets. */
  readonly excluded: readonly string[];
  /** These are links, node_modules folders and whatever could not be listed. */
  readonly passed_over: readonly string[];
}

export const MAP_FILE = "map.json";

/** A map is known by this start. It must not change, because the maps that exist have it. */
const MARK = '{"generator":"ancalagon map",';

/** So many records are turned into text at a time, since a large map is longer than any string can be. */
const CHUNK_LENGTH = 5000;

/** Returns whether a path holds a map that this command wrote. */
export function isMapFile(fs: FileSystem, path: PurePath): boolean {
  const readStart = () =>
    fs.stat(path).kind === "file" && fs.readBytes(path, { offset: 0, length: MARK.length }).toString();
  return path.name === MAP_FILE && tryTo(readStart) === MARK;
}

/** Returns the bytes of map.json, which has a line for each record. */
export function formatMap(graph: Graph, leftOut: LeftOut): Buffer {
  const chunks: Buffer[] = [];
  const add = (text: string) => chunks.push(Buffer.from(text));
  add(`${MARK}"format":${FORMAT},\n"left_out":${JSON.stringify(leftOut)}`);
  for (const [key, records] of Object.entries<readonly unknown[]>(graph)) {
    add(`,\n"${key}":[`);
    for (let start = 0; start < records.length; start += CHUNK_LENGTH) {
      const lines = records.slice(start, start + CHUNK_LENGTH).map((record) => JSON.stringify(record));
      add(`${start === 0 ? "" : ","}\n${lines.join(",\n")}`);
    }
    add("\n]");
  }
  add("}\n");
  return Buffer.concat(chunks);
}

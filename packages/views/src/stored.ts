// The helper process is given jobs, and leaves its results in each view's folder of the cache.
import { hash } from "node:crypto";
import { parseJson } from "@ancalagon/contracts";
import { DISK, tryTo, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { FORMATS } from "./recognise.ts";

/** A format of the user's own is this command. */
export const Command = v.object({
  words: v.array(v.string()),
  cwd: v.string(),
  env: v.record(v.string(), v.string()),
  seconds: v.number(),
});
export type Command = v.InferOutput<typeof Command>;

export const Job = v.object({
  converter: v.union([v.picklist(FORMATS.map(({ name }) => name)), Command]),
  name: v.string(),
  path: v.string(),
  size: v.number(),
  companions: v.array(v.tuple([v.string(), v.string()])),
  scratch: v.string(),
  /** The view goes into this folder. */
  folder: v.string(),
  /** Of an archive's members, this one is unpacked, and as many others as fit in `room` bytes. */
  wanted: v.optional(v.string()),
  room: v.number(),
});
export type Job = v.InferOutput<typeof Job>;

/** An index lists a view, with the path, the size and the built-in format of each file. One with a `fault` says why there is none. */
export const Index = v.object({
  files: v.array(v.tuple([v.string(), v.number(), v.nullable(v.string())])),
  leftOut: v.array(v.object({ path: v.string(), why: v.string(), link: v.optional(v.string()) })),
  notes: v.array(v.string()),
  fault: v.optional(v.string()),
});
export type Index = v.InferOutput<typeof Index>;

/** Names the files in a view's folder. No name in a view is ever used as a name on disk. */
export function locateStored(folder: PurePath) {
  const content = (path: string) => folder.join(hash("sha256", path).slice(0, 32));
  return {
    index: folder.join("index.json"),
    /** This holds the count of the bytes that the folder takes. */
    size: folder.join("size"),
    content,
    /** This says why a member could not be unpacked. */
    fault: (path: string) => folder.join(`${content(path).name}.fault`),
  };
}

/** Nothing in the cache is synced, so an index or a file that is not whole counts as missing. */
export function findIndex(folder: PurePath): Index | undefined {
  const parsed = tryTo(() => parseJson(Index, DISK.readText(locateStored(folder).index)));
  return parsed?.kind === "valid" ? parsed.value : undefined;
}

export function isStored(content: PurePath, size: number): boolean {
  const stat = DISK.stat(content);
  return stat.kind === "file" && stat.size === size;
}

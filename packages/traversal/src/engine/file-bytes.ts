import { formatCount, isRefusal, Refusal } from "@ancalagon/contracts";
import { errorCode } from "@ancalagon/fs";
import type { Secrets } from "@ancalagon/store";
import { chooseCodec, type Codec, type ResolvedPath, type Workspace } from "@ancalagon/tools";
import type { ByteRange } from "../program/file-calls.ts";

export const MOST_BYTES = 64 * 2 ** 20;

export function readRange(
  { fs }: Workspace,
  place: ResolvedPath,
  { offset = 0, length = Infinity }: ByteRange,
): Buffer {
  const wanted = Math.max(0, Math.min(length, place.stat.size - offset));
  if (wanted <= MOST_BYTES) return fs.readBytes(place.real, { offset, length: wanted });
  const size = formatCount(place.stat.size, "byte");
  throw new Refusal(`${place.shown} has ${size}. Take up to 64 MiB at a time, with offset and length.`);
}

/** Reads a range with "*" for each byte of a key, also of one that the range takes only a part of. */
export function readMaskedRange(workspace: Workspace, place: ResolvedPath, range: ByteRange, secrets: Secrets): Buffer {
  const bytes = readRange(workspace, place, range);
  const { offset = 0 } = range;
  for (const key of secrets.map((secret) => Buffer.from(secret))) {
    const start = Math.max(0, offset - key.length);
    const wider = workspace.fs.readBytes(place.real, { offset: start, length: bytes.length + 2 * key.length });
    for (let at = wider.indexOf(key); at !== -1; at = wider.indexOf(key, at + key.length)) {
      const from = start + at - offset;
      bytes.subarray(Math.max(0, from), Math.max(0, from + key.length)).fill("*");
    }
  }
  return bytes;
}

/** Returns whether a range's only fault is that it starts or ends inside a character, which has at most four bytes. */
export function isOnlyCut({ fs }: Workspace, place: ResolvedPath, codec: Codec, range: Required<ByteRange>): boolean {
  const { offset, length } = range;
  const margins = length < place.stat.size ? [0, 1, 2, 3] : [];
  const isValidWith = (before: number, after: number) =>
    before <= offset &&
    codec.isValid(fs.readBytes(place.real, { offset: offset - before, length: before + length + after }));
  return margins.some((before) => margins.some((after) => isValidWith(before, after)));
}

/** Counts the lines of a file of any size. A binary one has none. */
export async function countFileLines(workspace: Workspace, path: string, encoding?: string): Promise<number> {
  const place = workspace.existing(path, "file");
  const codec = await chooseCodec(workspace, place, encoding);
  let [count, last] = [0, "\n"];
  for await (const piece of codec.decodeAll(workspace.fs.stream(place.real))) {
    if (piece.includes("\0")) return 0;
    count += piece.split("\n").length - 1;
    last = piece.at(-1) ?? last;
  }
  return last === "\n" ? count : count + 1;
}

export const isUnreadable = (error: unknown) => isRefusal(error) || /^E(ACCES|PERM)$/.test(errorCode(error));

/** Returns undefined in place of a result for which a file could not be read. */
export function unlessUnreadable<T>(result: Promise<T>): Promise<T | undefined> {
  return result.catch((error: unknown) => {
    if (!isUnreadable(error)) throw error;
    return undefined;
  });
}

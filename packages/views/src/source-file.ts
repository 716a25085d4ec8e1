import { hash } from "node:crypto";
import { hashLargeFile, type FileSystem, type PurePath, type Stat } from "@ancalagon/fs";

/** A view is made from such files. One is a real file, or a file of another view. */
export interface SourceFile {
  readonly name: string;
  readonly stat: Stat;
  /** Returns where its bytes are. For a member of an archive, that may first unpack it. */
  open(): { readonly fs: FileSystem; readonly path: PurePath };
}

/** A large file is read from the disk in pieces, and any other through its file system, whole. */
export const isLarge = ({ stat }: SourceFile) => stat.size > 16 * 2 ** 20;

/** A file that changed so lately could change again and keep its times, which come from a coarse clock. */
const SETTLED_MS = 50;

const digests = new Map<string, string>();

/** Returns a text that is another whenever the file has changed. */
export const stampFile = ({ identity, size, mtimeMs, ctimeMs }: Stat) => `${identity} ${size} ${mtimeMs} ${ctimeMs}`;

/** Returns whether a file's stamp can stand for its content. */
export const isSettled = ({ identity, ctimeMs }: Stat) =>
  identity !== undefined && Math.abs(Date.now() - ctimeMs) > SETTLED_MS;

/** Returns the SHA-256 of a file. A process reads each version of a file only once for that. */
export function hashSource(file: SourceFile): string {
  const { fs, path } = file.open();
  const stat = fs.stat(path);
  const [key, canRemember] = [`${stampFile(stat)} ${path.text}`, isSettled(stat)];
  const known = digests.get(key);
  if (known !== undefined) return known;
  const digest = isLarge(file) ? hashLargeFile(path) : hash("sha256", fs.readBytes(path));
  if (canRemember) digests.set(key, digest);
  return digest;
}

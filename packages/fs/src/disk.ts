import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { catchCodes, errorCode } from "./errors.ts";
import { openFile, withFolder, withName } from "./exact.ts";
import type { Entry, FileSystem, Stat } from "./file-system.ts";
import { nameStaged } from "./publish.ts";
import { PurePath } from "./pure-path.ts";
import { shareSync } from "./shared-sync.ts";

const MISSING: Stat = { kind: "missing", size: 0, mtimeMs: 0, ctimeMs: 0 };
const PIECE_BYTES = 2 ** 16;
const ABSENT = ["ENOENT", "ENOTDIR"];

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY } = fs.constants;
const FLAGS = {
  r: O_RDONLY,
  "r+": O_RDWR,
  w: O_WRONLY | O_CREAT | O_TRUNC,
  wx: O_WRONLY | O_CREAT | O_EXCL,
  a: O_WRONLY | O_CREAT | O_APPEND,
};

function withFile<T>(path: PurePath, flags: keyof typeof FLAGS, use: (descriptor: number) => T): T {
  const descriptor = openFile(path, FLAGS[flags]);
  try {
    return use(descriptor);
  } catch (error) {
    // An error on a descriptor does not say which file it was.
    if (error instanceof Error && "syscall" in error && !("path" in error)) error.message += ` '${path.text}'`;
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

function syncNow(path: PurePath): void {
  withFile(path, "r", fs.fsyncSync);
}

function makeNewFolder(path: PurePath): boolean {
  makeFolder(path.parent);
  return wasCreated(() => {
    withName(path, (name) => fs.mkdirSync(name));
    syncNow(path.parent);
  });
}

function makeFolder(path: PurePath): void {
  if (path.isExact) {
    if (stat(path).kind !== "folder" && !makeNewFolder(path)) withFolder(path, () => undefined);
    return;
  }
  const first = fs.mkdirSync(path.text, { recursive: true });
  if (first === undefined) return;
  for (let made = path; made.isWithin(PurePath.of(first)); made = made.parent) syncNow(made.parent);
}

/** Syncs `data` to a temporary neighbour of `path`, which `publish` then puts in place. */
function writeAtomically(path: PurePath, data: string | Uint8Array, publish: (from: string, to: string) => void): void {
  makeFolder(path.parent);
  const mode = readStats(path)?.mode;
  withFolder(path.parent, (folder) => {
    const staged = nameStaged(folder);
    try {
      withFile(staged, "wx", (descriptor) => {
        if (mode !== undefined) fs.fchmodSync(descriptor, mode);
        fs.writeFileSync(descriptor, data);
        fs.fdatasyncSync(descriptor);
      });
      publish(staged.text, folder.join(path.name).text);
    } finally {
      fs.rmSync(staged.text, { force: true });
    }
    syncNow(folder);
  });
}

/** Writes with no sync. The folder is nearly always there, so it is looked for only once the file could not be opened. */
function writeUnsynced(path: PurePath, flags: "w" | "a", data: string | Uint8Array): void {
  const write = () => withFile(path, flags, (descriptor) => fs.writeFileSync(descriptor, data));
  try {
    write();
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    if (path.isExact) makeFolder(path.parent);
    else fs.mkdirSync(path.parent.text, { recursive: true });
    write();
  }
}

function realPath(path: PurePath): PurePath {
  const real = catchCodes(ABSENT, () => fs.realpathSync.native(path.text), undefined);
  if (real !== undefined) return PurePath.of(real);
  const here = realPath(path.parent).join(path.name);
  // Most such paths are simply missing, and to learn that from an error is slow.
  const isLink = () => fs.lstatSync(here.text, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = catchCodes([...ABSENT, "EINVAL"], () => (isLink() ? fs.readlinkSync(here.text) : ""), "");
  return target === "" ? here : realPath(here.parent.join(target));
}

function classifyEntry(entry: fs.Dirent<Buffer> | fs.Stats): "file" | "folder" | "other" {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "folder" : "other";
}

function toEntry(entry: fs.Dirent<Buffer>): Entry {
  const kind = entry.isSymbolicLink() ? "link" : classifyEntry(entry);
  return { name: entry.name.toString(), kind, ...(!isUtf8(entry.name) && { isGarbled: true }) };
}

function readStats(path: PurePath): fs.Stats | undefined {
  if (!path.isExact) return fs.statSync(path.text, { throwIfNoEntry: false });
  const stats = withName(path, (name) => fs.lstatSync(name, { throwIfNoEntry: false }));
  return stats?.isSymbolicLink() ? undefined : stats;
}

function stat(path: PurePath): Stat {
  const stats = catchCodes(path.isExact ? [...ABSENT, "ELOOP"] : ABSENT, () => readStats(path), undefined);
  if (!stats) return MISSING;
  const { size, mtimeMs, ctimeMs, ino, birthtimeMs } = stats;
  return { kind: classifyEntry(stats), size, mtimeMs, ctimeMs, identity: `${ino} ${birthtimeMs}` };
}

function wasCreated(create: () => void): boolean {
  return catchCodes(["EEXIST"], create, "exists") !== "exists";
}

const readWhole = (path: PurePath) => withFile(path, "r", (descriptor) => fs.readFileSync(descriptor));

/** Returns the SHA-256 of a file of any size. It reads into one buffer, since nothing is collected while it blocks. */
export function hashLargeFile(path: PurePath): string {
  const [hash, piece] = [createHash("sha256"), Buffer.alloc(2 ** 20)];
  withFile(path, "r", (descriptor) => {
    for (let count; (count = fs.readSync(descriptor, piece)) > 0;) hash.update(piece.subarray(0, count));
  });
  return hash.digest("hex");
}

/** The real file system. */
export const DISK: FileSystem = {
  stat,
  realPath,
  makeFolder,
  makeNewFolder,

  list(folder) {
    if (stat(PurePath.of(folder)).kind === "missing") return [];
    return withFolder(folder, ({ text }) => fs.readdirSync(text, { withFileTypes: true, encoding: "buffer" }))
      .map(toEntry)
      .toSorted((a, b) => (a.name < b.name ? -1 : 1));
  },

  readText: (path) => new TextDecoder("utf-8", { fatal: true }).decode(readWhole(path)),

  readBytes(path, range) {
    if (!range) return readWhole(path);
    const bytes = Buffer.alloc(range.length);
    const count = withFile(path, "r", (descriptor) => fs.readSync(descriptor, bytes, 0, range.length, range.offset));
    return bytes.subarray(0, count);
  },

  async *stream(path) {
    const descriptor = openFile(path, FLAGS.r);
    try {
      const buffer = Buffer.allocUnsafeSlow(PIECE_BYTES);
      // Most files fit in one piece, and to read that takes less time than to hand it to another thread.
      for (let count; (count = fs.readSync(descriptor, buffer)) > 0;) {
        yield Buffer.from(buffer.subarray(0, count));
        if (count === PIECE_BYTES) await setImmediate();
      }
    } finally {
      fs.closeSync(descriptor);
    }
  },

  makePrivate: (folder) =>
    catchCodes(["EPERM", "ENOTSUP"], () => withFolder(folder, ({ text }) => fs.chmodSync(text, 0o700)), undefined),

  write: (path, data) => writeAtomically(path, data, fs.renameSync),

  writeNew: (path, data) => wasCreated(() => writeAtomically(path, data, fs.linkSync)),

  writeCopy: (path, data) => writeUnsynced(path, "w", data),

  append(path, data, when) {
    if (when === "unsynced") return writeUnsynced(path, "a", data);
    const isNew = stat(path).kind === "missing";
    if (isNew) makeFolder(path.parent);
    withFile(path, "a", (descriptor) => {
      fs.writeFileSync(descriptor, data);
      fs.fdatasyncSync(descriptor);
    });
    if (isNew) syncNow(path.parent);
  },

  truncate(path, size) {
    withFile(path, "r+", (descriptor) => {
      fs.ftruncateSync(descriptor, size);
      fs.fdatasyncSync(descriptor);
    });
  },

  rename(from, to, when) {
    withName(from, (old) => withName(to, (name) => fs.renameSync(old, name)));
    if (when !== "unsynced") syncNow(to.parent);
  },

  remove(path) {
    withName(path, fs.unlinkSync);
    syncNow(path.parent);
  },

  async sync(paths = []) {
    await Promise.all(paths.map(shareSync));
  },

  withLog: (path, use) => withFile(path, "a", use),
};

/** The disk, for a process that has nothing else to do while it syncs. To hand one sync to another thread takes longer than most do. */
export const UNSHARED_DISK: FileSystem = {
  ...DISK,
  async sync(paths = []) {
    const [only, another] = paths;
    if (only && !another) catchCodes(["ENOENT"], () => syncNow(only), undefined);
    else await DISK.sync(paths);
  },
};

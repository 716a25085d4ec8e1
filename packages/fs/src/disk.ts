import fs from "node:fs";
import { codeOf } from "./errors.ts";
import type { Entry, FileSystem, Stat } from "./file-system.ts";
import { PurePath } from "./pure-path.ts";

const MISSING: Stat = { kind: "missing", size: 0, mtimeMs: 0, ctimeMs: 0 };
const ABSENT = ["ENOENT", "ENOTDIR"];

/** Runs `action`, giving `otherwise()` in place of the system errors in `codes`. */
function unless<T>(codes: readonly string[], action: () => T, otherwise: () => T): T {
  try {
    return action();
  } catch (error) {
    if (codes.includes(codeOf(error))) return otherwise();
    throw error;
  }
}

function withFile<T>(path: PurePath, flags: string, use: (descriptor: number) => T): T {
  const descriptor = fs.openSync(path.text, flags);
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

function syncFolder(folder: PurePath): void {
  withFile(folder, "r", fs.fsyncSync);
}

function makeFolder(path: PurePath): void {
  const first = fs.mkdirSync(path.text, { recursive: true });
  if (first === undefined) return;
  for (let made = path; made.isWithin(PurePath.of(first)); made = made.parent) syncFolder(made.parent);
}

/** Syncs `data` to a temporary neighbour of `path`, which `publish` then puts in place. */
function stage(path: PurePath, data: string | Uint8Array, publish: (from: string, to: string) => void): void {
  makeFolder(path.parent);
  const staged = path.parent.join(`.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const mode = fs.statSync(path.text, { throwIfNoEntry: false })?.mode;
  try {
    withFile(staged, "wx", (descriptor) => {
      if (mode !== undefined) fs.fchmodSync(descriptor, mode);
      fs.writeFileSync(descriptor, data);
      fs.fdatasyncSync(descriptor);
    });
    publish(staged.text, path.text);
  } finally {
    fs.rmSync(staged.text, { force: true });
  }
  syncFolder(path.parent);
}

function realPath(path: PurePath): PurePath {
  const followMissing = () => {
    const here = realPath(path.parent).join(path.name);
    const target = unless([...ABSENT, "EINVAL"], () => fs.readlinkSync(here.text), String);
    return target === "" ? here : realPath(here.parent.join(target));
  };
  return unless(ABSENT, () => PurePath.of(fs.realpathSync.native(path.text)), followMissing);
}

function kindOf(entry: fs.Dirent | fs.Stats): "file" | "folder" | "other" {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "folder" : "other";
}

function stat(path: PurePath): Stat {
  const read = () => {
    const stats = fs.statSync(path.text, { throwIfNoEntry: false });
    return stats ? { kind: kindOf(stats), size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs } : MISSING;
  };
  return unless(ABSENT, read, () => MISSING);
}

function wasCreated(create: () => void): boolean {
  const attempt = () => {
    create();
    return true;
  };
  return unless(["EEXIST"], attempt, () => false);
}

/** The real file system. */
export const DISK: FileSystem = {
  stat,
  realPath,
  makeFolder,

  list(folder) {
    if (stat(folder).kind === "missing") return [];
    return fs
      .readdirSync(folder.text, { withFileTypes: true })
      .map((entry): Entry => ({ name: entry.name, kind: entry.isSymbolicLink() ? "link" : kindOf(entry) }))
      .toSorted((a, b) => (a.name < b.name ? -1 : 1));
  },

  readText: (path) => new TextDecoder("utf-8", { fatal: true }).decode(fs.readFileSync(path.text)),

  readBytes(path, range) {
    if (!range) return fs.readFileSync(path.text);
    const bytes = Buffer.alloc(range.length);
    const count = withFile(path, "r", (descriptor) => fs.readSync(descriptor, bytes, 0, range.length, range.offset));
    return bytes.subarray(0, count);
  },

  stream: (path) => fs.createReadStream(path.text),

  makeNewFolder(path) {
    makeFolder(path.parent);
    return wasCreated(() => {
      fs.mkdirSync(path.text);
      syncFolder(path.parent);
    });
  },

  makePrivate: (folder) =>
    unless(
      ["EPERM", "ENOTSUP"],
      () => fs.chmodSync(folder.text, 0o700),
      () => undefined,
    ),

  write: (path, data) => stage(path, data, fs.renameSync),

  writeNew: (path, data) => wasCreated(() => stage(path, data, fs.linkSync)),

  writeCopy(path, data) {
    makeFolder(path.parent);
    withFile(path, "w", (descriptor) => fs.writeFileSync(descriptor, data));
  },

  append(path, data) {
    const isNew = stat(path).kind === "missing";
    if (isNew) makeFolder(path.parent);
    withFile(path, "a", (descriptor) => {
      fs.writeFileSync(descriptor, data);
      fs.fdatasyncSync(descriptor);
    });
    if (isNew) syncFolder(path.parent);
  },

  truncate(path, size) {
    fs.truncateSync(path.text, size);
    withFile(path, "r+", fs.fdatasyncSync);
  },

  rename(from, to) {
    fs.renameSync(from.text, to.text);
    syncFolder(to.parent);
  },

  remove(path) {
    fs.unlinkSync(path.text);
    syncFolder(path.parent);
  },

  withLog: (path, use) => withFile(path, "a", use),
};

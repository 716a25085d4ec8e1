import { Readable } from "node:stream";
import type { Entry, FileSystem } from "./file-system.ts";
import type { PurePath } from "./pure-path.ts";

/** A file system whose changes stay in memory. */
export interface Overlay extends FileSystem {
  /** Returns true if the file at `path` has been written or removed here. */
  covers(path: PurePath): boolean;
}

const REMOVED = Symbol("removed");

function throwMissing(path: PurePath): never {
  throw Object.assign(new Error(`ENOENT: no such file or directory, open '${path.text}'`), { code: "ENOENT" });
}

/** Reads through to `below`, and never writes to it. Only files are kept: a folder made here is not seen. */
export function createOverlay(below: FileSystem): Overlay {
  // A file is kept in pieces, so that appending to it does not copy it.
  const files = new Map<string, Uint8Array[] | typeof REMOVED>();

  function readHeld(path: PurePath): Buffer | undefined {
    const pieces = files.get(path.text);
    return pieces === REMOVED ? throwMissing(path) : pieces && Buffer.concat(pieces);
  }
  const readAll = (path: PurePath) => readHeld(path) ?? below.readBytes(path);
  const write = (path: PurePath, data: string | Uint8Array) => void files.set(path.text, [Buffer.from(data)]);
  const remove = (path: PurePath) => void files.set(path.text, REMOVED);

  const stat: FileSystem["stat"] = (path) => {
    const pieces = files.get(path.text);
    if (pieces === undefined) return below.stat(path);
    if (pieces === REMOVED) return { kind: "missing", size: 0, mtimeMs: 0, ctimeMs: 0 };
    return { kind: "file", size: pieces.reduce((size, piece) => size + piece.length, 0), mtimeMs: 0, ctimeMs: 0 };
  };
  const isFree = (path: PurePath) => stat(path).kind === "missing";

  return {
    stat,
    write,
    remove,
    writeCopy: write,
    covers: (path) => files.has(path.text),
    realPath: (path) => below.realPath(path),
    stream: (path) => (files.has(path.text) ? Readable.from([readAll(path)]) : below.stream(path)),
    readText: (path) => new TextDecoder("utf-8", { fatal: true }).decode(readAll(path)),
    readBytes: (path, range) =>
      readHeld(path)?.subarray(range?.offset, range && range.offset + range.length) ?? below.readBytes(path, range),
    makeFolder: () => undefined,
    makeNewFolder: isFree,
    makePrivate: () => undefined,
    sync: () => Promise.resolve(),
    truncate: (path, size) => write(path, readAll(path).subarray(0, size)),

    list(folder) {
      const own = [...files.keys()]
        .map((text) => folder.join(text))
        .filter((path) => path.parent.equals(folder) && !isFree(path))
        .map(({ name }): Entry => ({ name, kind: "file" }));
      const rest = below.list(folder).filter(({ name }) => !files.has(folder.join(name).text));
      return [...own, ...rest].toSorted((a, b) => (a.name < b.name ? -1 : 1));
    },

    writeNew(path, data) {
      const isNew = isFree(path);
      if (isNew) write(path, data);
      return isNew;
    },

    append(path, data) {
      const pieces = files.get(path.text);
      if (Array.isArray(pieces)) pieces.push(Buffer.from(data));
      else files.set(path.text, [...(isFree(path) ? [] : [readAll(path)]), Buffer.from(data)]);
    },

    rename(from, to) {
      write(to, readAll(from));
      remove(from);
    },

    withLog(path) {
      throw new Error(`${path.text} cannot be handed to a process, because changes are being kept in memory.`);
    },
  };
}

import type { PurePath } from "./pure-path.ts";

/** What is at a path, after following links. "other" is a pipe, socket or device. */
export interface Stat {
  readonly kind: "file" | "folder" | "other" | "missing";
  readonly size: number;
  readonly mtimeMs: number;
  /** When its content, name or permissions last changed. Unlike `mtimeMs`, no program can set this back. */
  readonly ctimeMs: number;
  /** This stays the same through edits and renames, and differs for whatever is later made in its place. */
  readonly identity?: string;
}

/** One name in a folder. Links are not followed. */
export interface Entry {
  readonly name: string;
  readonly kind: "file" | "folder" | "link" | "other";
  /** Set when the stored name is not UTF-8. `name` then only resembles it, and leads nowhere as a path. */
  readonly isGarbled?: true;
}

/** An "unsynced" change survives its process, but a loss of power only once its file and its folder have been through `sync`. */
export type Durability = "synced" | "unsynced";

/**
 * The disk. Writes create missing folders and, unless they say otherwise, are synced before they return. An `exact` path
 * with a link in it is missing to `stat`, and to the other methods it is an ELOOP error.
 */
export interface FileSystem {
  stat(path: PurePath): Stat;
  /** Lists a folder, sorted by name. A missing folder has no entries. */
  list(folder: PurePath): readonly Entry[];
  /** Returns where `path` leads once every link is followed, whether or not anything is there. */
  realPath(path: PurePath): PurePath;
  /** Reads UTF-8, and drops its byte order mark. Throws on any other encoding. */
  readText(path: PurePath): string;
  readBytes(path: PurePath, range?: { readonly offset: number; readonly length: number }): Buffer;
  /** Reads a file in pieces, so that it need not fit in memory. */
  stream(path: PurePath): AsyncIterable<Buffer>;

  makeFolder(path: PurePath): void;
  /** Returns false if something is already there. */
  makeNewFolder(path: PurePath): boolean;
  /** Closes a folder to other users, unless it is somebody else's or its file system has no permissions. */
  makePrivate(folder: PurePath): void;
  /** Replaces the file in one step, keeping its permissions: a reader sees the old content or the new. */
  write(path: PurePath, data: string | Uint8Array): void;
  /** As `write`, but returns false if the file exists. */
  writeNew(path: PurePath, data: string): boolean;
  /** As `write`, but neither atomic nor synced: for copies of what is safe elsewhere, or ahead of a `sync`. */
  writeCopy(path: PurePath, data: string | Uint8Array): void;
  append(path: PurePath, data: string | Uint8Array, when?: Durability): void;
  truncate(path: PurePath, size: number): void;
  rename(from: PurePath, to: PurePath, when?: Durability): void;
  /** Removes a file or a link, never a folder. */
  remove(path: PurePath): void;
  /** Syncs these files, and the entries of these folders, without blocking. It passes over a path that is missing. */
  sync(paths?: readonly PurePath[]): Promise<void>;
  /** Lends a descriptor that appends to `path`, to hand to a child process. */
  withLog<T>(path: PurePath, use: (descriptor: number) => T): T;
}

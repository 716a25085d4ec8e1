import type { FileSystem, PurePath } from "@ancalagon/fs";
import { Refusal } from "./collaborators.ts";

/** A file's path followed by this is its view: a read-only folder that code derives from the file. */
export const VIEW_MARK = "!";

export const locateView = (file: PurePath) => file.parent.join(file.name + VIEW_MARK);

/** Returns the file whose view would be at `top`. */
export const locateViewed = (top: PurePath) => top.parent.join(top.name.slice(0, -VIEW_MARK.length));

const TOP = new RegExp(`(?<!/\\.{0,2})${VIEW_MARK}(?=/|$)`, "g");

/** Lists the folders on a path, itself included, whose names could be those of views. The outermost comes first. */
export function listViewTops(path: PurePath): PurePath[] {
  if (!path.text.includes(VIEW_MARK)) return [];
  return [...path.text.matchAll(TOP)].map(({ index }) => path.join(path.text.slice(0, index + 1)));
}

/** Returns whether a path's own name could be that of a view. */
export const isViewTop = (path: PurePath) => listViewTops(path).at(-1)?.equals(path) ?? false;

/** Returns whether something is at a path, or else a file in whose view that would lie. It looks inside no view. */
export function mayExist(fs: FileSystem, path: PurePath): boolean {
  return (
    fs.stat(path).kind !== "missing" || listViewTops(path).some((top) => fs.stat(locateViewed(top)).kind === "file")
  );
}

/** A view, or a file in one, cannot be had. Like an error of the system, this has a code. */
export class ViewRefusal extends Refusal {
  readonly code = "EVIEW";
  readonly why: string;

  constructor(what: string, why: string) {
    super(`${what}: ${why}.`);
    this.why = why;
  }
}

/** A view lacks this, or a part of it. `why` is a clause, such as "it is encrypted". */
export interface LeftOut {
  readonly path: string;
  readonly why: string;
  /** This is set if the view has the rest of it. */
  readonly isPart?: boolean;
  /** A link has this: its target, or "" if that is not known. */
  readonly link?: string;
}

/** A view says these of one of its folders, at which each `path` starts. */
export interface ViewRemarks {
  readonly notes: readonly string[];
  readonly leftOut: readonly LeftOut[];
}

export interface PrepareOptions {
  readonly signal?: AbortSignal;
  /** No more work is started after this time, as `performance.now()` gives it. */
  readonly deadline?: number;
  readonly onProgress?: (done: number, total: number) => void;
}

/**
 * This file system also reads views. It makes one when it is first read, and the caller waits for that. What cannot be made
 * is a `ViewRefusal`. It follows no link to a view's source, so give it what `realPath` returns.
 */
export interface ViewFileSystem extends FileSystem {
  /** Returns the real file that a path is derived from, or undefined for a path that is in no view. It makes no view. */
  findSource(path: PurePath): PurePath | undefined;
  /** Says what a file's view holds, such as "its members", or returns undefined if it has none. Its `start` saves a read. */
  describeView(file: PurePath, start?: Buffer): string | undefined;
  /** Returns undefined for a folder that is in no view. */
  readRemarks(folder: PurePath): ViewRemarks | undefined;
  /** Makes the views that these paths lie in, many at once and without blocking. Returns the paths that it did not get to. */
  prepare(paths: readonly PurePath[], options?: PrepareOptions): Promise<readonly PurePath[]>;
  /** Returns whether a real path is where views are kept. No tool may see that. */
  isCache(path: PurePath): boolean;
}

export interface MountOptions {
  /** Returns whether a real path lies in a folder under study. No view is kept there. */
  readonly isInRoots?: (path: PurePath) => boolean;
  /** A view takes nothing from a file beside its source for which this is true. */
  readonly isExcluded?: (path: PurePath) => boolean;
}

export interface Views {
  mount(fs: FileSystem, options?: MountOptions): ViewFileSystem;
}

export const NO_VIEWS: Views = {
  mount: (fs) => ({
    ...fs,
    findSource: () => undefined,
    describeView: () => undefined,
    readRemarks: () => undefined,
    prepare: async () => [],
    isCache: () => false,
  }),
};

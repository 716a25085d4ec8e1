import type { Durability, FileSystem } from "./file-system.ts";
import type { PurePath } from "./pure-path.ts";

const READS = ["stat", "list", "readText", "readBytes", "stream"] as const;
const WRITES = [
  "makeFolder",
  "makeNewFolder",
  "makePrivate",
  "write",
  "writeNew",
  "writeCopy",
  "append",
  "truncate",
  "remove",
] as const;

/** Wraps `fs` so that the first argument of each named method passes through `before`. */
function intercept<Files extends FileSystem>(
  fs: Files,
  names: readonly (keyof FileSystem)[],
  before: (path: PurePath) => PurePath,
): Files {
  const methods = names.map((name) => {
    const call = (path: PurePath, ...rest: unknown[]): unknown => Reflect.apply(fs[name], fs, [before(path), ...rest]);
    return [name, call] as const;
  });
  return { ...fs, ...Object.fromEntries(methods) };
}

/** Wraps `fs` so that `guard` is called ahead of every change. A guard stops the change by throwing. */
export function guardWrites(fs: FileSystem, guard: (path: PurePath) => void): FileSystem {
  const pass = (path: PurePath) => {
    guard(path);
    return path;
  };
  return { ...intercept(fs, WRITES, pass), rename: (from, to, when) => fs.rename(from, pass(to), when) };
}

/** Wraps `fs` so that it follows no link in a path that lies in one of `folders`, which must be real paths. */
export function exactWithin<Files extends FileSystem>(fs: Files, folders: readonly PurePath[]): Files {
  const mark = (path: PurePath) => (folders.some((folder) => path.isWithin(folder)) ? path.exact : path);
  return {
    ...intercept(fs, [...READS, ...WRITES, "withLog"], mark),
    rename: (from: PurePath, to: PurePath, when?: Durability) => fs.rename(mark(from), mark(to), when),
  };
}

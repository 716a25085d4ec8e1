import { basename } from "node:path/posix";
import { findNearest } from "@ancalagon/graph";

/** Returns the name that a file has as a member: its own in upper case, with no extension. "LIB(NAME)" is NAME. */
export function nameMember(path: string): string {
  const name = basename(path.replaceAll("\\", "/")).normalize().toUpperCase();
  return /\(([^()]+)\)/.exec(name)?.[1] ?? name.replace(/(?<=.)\..*/, "");
}

/** Keeps the candidates that pass a test, unless none does. */
export function prefer<T>(candidates: readonly T[], test: (candidate: T) => boolean): readonly T[] {
  const passed = candidates.length > 1 ? candidates.filter(test) : candidates;
  return passed.length > 0 ? passed : candidates;
}

/** Puts the candidates that lie nearest to a file first. */
export function orderByNearness<T>(candidates: readonly T[], getPath: (candidate: T) => string, from: string): T[] {
  return [...new Set([...findNearest(candidates, getPath, from), ...candidates])];
}

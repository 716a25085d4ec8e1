import type { Views } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";

/** A boundary says what a task's tools may touch. */
export interface Boundary {
  /** Relative paths start here. */
  readonly base: PurePath;
  readonly readRoots: readonly PurePath[];
  readonly writeRoots: readonly PurePath[];
  /** The folder of runs is hidden from a root that holds it, but not from a root that is it or lies inside it. */
  readonly home?: PurePath;
  /** These are hidden, whatever the roots say. */
  readonly sealed?: readonly PurePath[];
  /** These are never written, whatever the roots say. */
  readonly readOnly?: readonly PurePath[];
  /** No tool sees what these globs match from `base` or a root. They add to `DEFAULT_EXCLUDE`; "!" takes one back. */
  readonly exclude?: readonly string[];
  /** The files under study have this encoding. The default is UTF-8. */
  readonly encoding?: string;
  /** These let tools read inside archives, programs and the like. By default there are none. */
  readonly views?: Views;
  /** The work began at this time, in ms since 1970. A file under a write root that has changed since is no evidence. */
  readonly began?: number;
}

/**
 * A permission says what a task may do with a path. What a run keeps or has left is "hidden", and is never mentioned.
 * What the user keeps from tools is "excluded", and may be counted. What is "protected" can only be read.
 */
export type Permission = "outside" | "hidden" | "excluded" | "readable" | "protected" | "writable";

export function allowsReading(permission: Permission): boolean {
  return permission === "readable" || permission === "protected" || permission === "writable";
}

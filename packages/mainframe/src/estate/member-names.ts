import { basename } from "node:path/posix";
import { findNearest } from "@ancalagon/graph";
import { prefer } from "../prefer.ts";

const EXTENSION = /(?<=.)\.(?:CBL|COB|COBOL|CPY|COPY|CPB|JCL|PRC|PROC|INC|CTL|DCL|BMS|CSD|ASM)$/;

/** Returns the name that a file has as a member, in upper case. NAME.cpy, LIB(NAME) and PROD.LIB.NAME.txt are all NAME. */
export function nameMember(path: string): string {
  const name = basename(path.replaceAll("\\", "/"))
    .normalize()
    .toUpperCase()
    .replace(/(?<=.)\.TXT$/, "");
  const parts = name.split(".");
  const bare = EXTENSION.test(name) ? name.replace(EXTENSION, "") : parts.length > 2 ? parts.at(-1) : parts[0];
  return /\(([^()]+)\)/.exec(name)?.[1] ?? (bare || name);
}

/** Puts the candidates that lie nearest to a file first. */
export function orderByNearness<T>(candidates: readonly T[], getPath: (candidate: T) => string, from: string): T[] {
  return [...new Set([...findNearest(candidates, getPath, from), ...candidates])];
}

/** Keeps the copybooks that have the path or the library which a COPY statement names, unless none does. */
export function preferNamed<T extends { readonly path: string }>(
  candidates: readonly T[],
  { text, library }: { readonly text: string; readonly library?: string },
): readonly T[] {
  const has = (part: string) => (one: T) =>
    `/${one.path}/`.toUpperCase().includes(
      `/${part
        .replace(/^[./\\]+/, "")
        .replaceAll("\\", "/")
        .toUpperCase()}/`,
    );
  const named = /[./\\]/.test(text) ? prefer(candidates, has(text)) : candidates;
  return library === undefined ? named : prefer(named, has(library));
}

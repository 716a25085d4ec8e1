import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { parseJson } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import * as v from "valibot";
import { importsOf, PROVIDED } from "./module-hooks.ts";

/** One piece of a user's code: a file of theirs, or a package by its entry file. */
export interface Source {
  /** A path from the config's folder, starting with a dot, or the package's specifier. */
  readonly name: string;
  readonly path: PurePath;
  /** For a package. */
  readonly version?: string;
  /** What no tool may write: the file, or the package's whole folder. */
  readonly extent: PurePath;
}

const Manifest = v.object({ name: v.string(), version: v.optional(v.string()) });

/** The SHA-256 of a file, or "missing". */
export function digestOf(fs: FileSystem, path: PurePath): string {
  return fs.stat(path).kind === "file" ? createHash("sha256").update(fs.readBytes(path)).digest("hex") : "missing";
}

function packageOf(fs: FileSystem, folder: PurePath): { version?: string; extent: PurePath } | undefined {
  const path = folder.join("package.json");
  const manifest = fs.stat(path).kind === "file" ? parseJson(Manifest, fs.readText(path)) : undefined;
  if (manifest?.kind === "valid") return { version: manifest.value.version, extent: folder };
  return folder.equals(folder.parent) ? undefined : packageOf(fs, folder.parent);
}

/** The sources behind some loaded modules, given by specifier and URL. A file's imports are followed; a package's are not. */
export function sourcesOf(fs: FileSystem, base: PurePath, entries: ReadonlyMap<string, string>): Source[] {
  const found = new Map<string, Source>();
  function visit([specifier, url]: [string, string]): void {
    if (PROVIDED.test(specifier) || !url.startsWith("file:") || found.has(url)) return;
    const path = PurePath.of(fileURLToPath(url));
    if (/^([./#]|file:)/.test(specifier)) {
      found.set(url, { name: path.relativeTo(base).replace(/^(?!\.\.\/)/, "./"), path, extent: path });
      [...importsOf(url)].forEach(visit);
    } else {
      found.set(url, { name: specifier, path, extent: path, ...packageOf(fs, path.parent) });
    }
  }
  [...entries].forEach(visit);
  return [...found.values()];
}

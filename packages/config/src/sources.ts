import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { parseJson } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import * as v from "valibot";
import { listImports, PROVIDED } from "./module-hooks.ts";

/** One piece of a user's code: a file of theirs, or a package by its entry file. */
export interface CodeSource {
  /** A path from the config's folder, starting with a dot, or the package's specifier. */
  readonly name: string;
  readonly path: PurePath;
  /** Only a package has a version. */
  readonly version?: string;
  /** What no tool may write: the file, or the package's whole folder. */
  readonly extent: PurePath;
}

const Manifest = v.object({ name: v.string(), version: v.optional(v.string()) });

/** Returns the SHA-256 of a file, or "missing". */
export function hashFile(fs: FileSystem, path: PurePath): string {
  return fs.stat(path).kind === "file" ? createHash("sha256").update(fs.readBytes(path)).digest("hex") : "missing";
}

function findPackage(fs: FileSystem, folder: PurePath): { version?: string; extent: PurePath } | undefined {
  const path = folder.join("package.json");
  const manifest = fs.stat(path).kind === "file" ? parseJson(Manifest, fs.readText(path)) : undefined;
  if (manifest?.kind === "valid") return { version: manifest.value.version, extent: folder };
  return folder.equals(folder.parent) ? undefined : findPackage(fs, folder.parent);
}

/** Returns the sources behind some loaded modules, given by specifier and URL. A file's imports are followed; a package's are not. */
export function listSources(fs: FileSystem, base: PurePath, entries: ReadonlyMap<string, string>): CodeSource[] {
  const found = new Map<string, CodeSource>();
  function visit([specifier, url]: [string, string]): void {
    if (PROVIDED.test(specifier) || !url.startsWith("file:") || found.has(url)) return;
    const path = PurePath.of(fileURLToPath(url));
    if (/^([./#]|file:)/.test(specifier)) {
      found.set(url, { name: path.relativeTo(base).replace(/^(?!\.\.\/)/, "./"), path, extent: path });
      [...listImports(url)].forEach(visit);
    } else {
      found.set(url, { name: specifier, path, extent: path, ...findPackage(fs, path.parent) });
    }
  }
  [...entries].forEach(visit);
  return [...found.values()];
}

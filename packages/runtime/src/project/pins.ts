import { hashFile, type CodeSource } from "@ancalagon/config";
import type { Project } from "../contexts.ts";
import type { Pins } from "../run/stored-config.ts";
import { findEntry } from "./find-entry.ts";

/** Returns the pins of all the code that a project has loaded. */
export function pinModules({ host: { fs }, base, modules }: Project): Pins {
  const pin = ({ path, version, extent }: CodeSource) => ({
    sha256: hashFile(fs, path),
    version,
    folder: extent.equals(path) ? undefined : extent.relativeTo(base),
  });
  return Object.fromEntries(modules.sources().map((source) => [source.name, pin(source)]));
}

/** Returns the pinned files that differ. It loads nothing, so changed code is found before any of it has run. */
export function findChangedFiles({ host: { fs }, base }: Project, pins: Pins): string[] {
  return Object.entries(pins).flatMap(([name, { sha256 }]) =>
    name.startsWith(".") && hashFile(fs, base.join(name)) !== sha256 ? [name] : [],
  );
}

/** Returns the names of the loaded code that is not as it was pinned. */
export function findChangedPins(pins: Pins, loaded: Pins): string[] {
  return Object.entries(loaded).flatMap(([name, { sha256, version }]) => {
    const pin = findEntry(pins, name);
    return pin?.sha256 === sha256 && pin.version === version ? [] : [name];
  });
}

export function describeChanged(names: readonly string[]): string {
  return `Code has changed since this run started: ${names.join(", ")}. Restore it, or run with --accept-changes.`;
}

import { digestOf, type Source } from "@ancalagon/config";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import type { Setting } from "../host.ts";
import { entryOf } from "./project.ts";

/** The user's code that a run started with: each file by its path from the config's folder, each package by name. */
export const Pins = v.record(
  v.string(),
  v.object({ sha256: v.string(), version: v.optional(v.string()), folder: v.optional(v.string()) }),
);
export type Pins = v.InferOutput<typeof Pins>;

/** The pins of all the code that a setting has loaded. */
export function pinsOf({ host: { fs }, base, modules }: Setting): Pins {
  const pin = ({ path, version, extent }: Source) => ({
    sha256: digestOf(fs, path),
    version,
    folder: extent.equals(path) ? undefined : extent.relativeTo(base),
  });
  return Object.fromEntries(modules.sources().map((source) => [source.name, pin(source)]));
}

/** The pinned files that differ. It loads nothing, so changed code is found before any of it has run. */
export function changedFiles(fs: FileSystem, base: PurePath, pins: Pins): string[] {
  return Object.entries(pins).flatMap(([name, { sha256 }]) =>
    name.startsWith(".") && digestOf(fs, base.join(name)) !== sha256 ? [name] : [],
  );
}

/** The loaded code that is not as it was pinned. */
export function changedSources(pins: Pins, loaded: Pins): string[] {
  return Object.entries(loaded).flatMap(([name, { sha256, version }]) => {
    const pin = entryOf(pins, name);
    return pin?.sha256 === sha256 && pin.version === version ? [] : [name];
  });
}

export function describeChanged(names: readonly string[]): string {
  return `Code has changed since this run started: ${names.join(", ")}. Restore it, or run with --accept-changes.`;
}

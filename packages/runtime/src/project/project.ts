import { modulesAt } from "@ancalagon/config";
import type { Host, Setting } from "../host.ts";

/** Lends `use` a setting, and afterwards releases whatever was opened in it. */
export async function withSetting<T>(
  host: Host,
  { config, base, attempt }: Pick<Setting, "config" | "base" | "attempt">,
  use: (setting: Setting) => Promise<T>,
): Promise<T> {
  const releases: (() => Promise<void>)[] = [];
  const modules = modulesAt(host.fs, base, host.provider);
  try {
    return await use({ host, config, base, modules, attempt, defer: (release) => void releases.push(release) });
  } finally {
    await Promise.all(releases.map((release) => release()));
  }
}

/** The entry of a config's table under a name that a user chose, which may be "constructor". */
export function entryOf<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

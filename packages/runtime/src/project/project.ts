import { openModules } from "@ancalagon/config";
import type { Host, Project } from "../contexts.ts";
import { readProjectSecrets } from "./secrets.ts";

/** Returns the project of a parsed config. It reads no file and loads no module. */
export function openProject(
  host: Host,
  { config, faults, base, file, source }: Pick<Project, "config" | "faults" | "base" | "file" | "source">,
): Project {
  const releases: (() => Promise<void>)[] = [];
  return {
    host,
    config,
    faults,
    base,
    file,
    source,
    secrets: readProjectSecrets(host, config),
    modules: openModules(host.fs, base, host.provider),
    defer: (release) => void releases.push(release),
    async [Symbol.asyncDispose]() {
      await Promise.all(releases.splice(0).map((release) => release()));
    },
  };
}

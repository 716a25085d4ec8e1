import type { PurePath } from "@ancalagon/fs";
import type { Boundary } from "@ancalagon/tools";
import type { Project } from "../contexts.ts";
import { locateRuns } from "../run/choose-run.ts";
import type { StoredConfig } from "../run/stored-config.ts";

/** Returns what the tools of the run in `dir` may touch. A run that is only planned has nothing `stored`. */
export function makeBoundary(
  project: Pick<Project, "config" | "base">,
  dir: PurePath,
  stored?: StoredConfig,
): Boundary {
  const { config, base } = project;
  const { home, read_roots, write_roots, exclude, encoding } = config.workspace;
  const { modules = {}, logs = [], reuse, started, first_started: began = started } = stored ?? {};
  const locate = (names: readonly string[]) => names.map((name) => base.join(name));
  const code = Object.entries(modules).map(([name, { folder }]) => folder ?? name);
  return {
    began: began === undefined ? undefined : Date.parse(began),
    base,
    readRoots: locate(read_roots),
    writeRoots: locate(write_roots),
    exclude,
    encoding,
    home: base.join(home),
    sealed: [dir, locateRuns(project), ...logs.concat(reuse?.path ?? []).map((path) => dir.join(path))],
    readOnly: locate(code.concat(stored?.base.file ?? [])),
  };
}

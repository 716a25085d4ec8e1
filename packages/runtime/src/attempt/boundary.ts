import { NO_VIEWS, type ViewFileSystem } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Boundary } from "@ancalagon/tools";
import type { Project, ViewChoices } from "../contexts.ts";
import { locateRuns } from "../run/choose-run.ts";
import type { StoredConfig } from "../run/stored-config.ts";

/** Returns the machine's files with a project's views, for a person's own command. No boundary applies. */
export function mountViews(project: Pick<Project, "host" | "config" | "base">): ViewFileSystem {
  return (makeBoundary(project, project.base).views ?? NO_VIEWS).mount(project.host.fs);
}

/** Returns what the tools of the run in `dir` may touch. A run that is only planned has nothing `stored`. */
export function makeBoundary(
  project: Pick<Project, "host" | "config" | "base">,
  dir: PurePath,
  stored?: StoredConfig,
  choices: ViewChoices = {},
): Boundary {
  const { config, base } = project;
  const { home, read_roots, write_roots, exclude, encoding } = config.workspace;
  const { modules = {}, logs = [], reuse, started, first_started: began = started } = stored ?? {};
  const locate = (names: readonly string[]) => names.map((name) => base.join(name));
  const code = Object.entries(modules).map(([name, { folder }]) => folder ?? name);
  const [opened] = project.host.addOns.flatMap((addOn) => addOn.openViews?.(project, choices) ?? []);
  return {
    began: began === undefined ? undefined : Date.parse(began),
    base,
    readRoots: locate(read_roots),
    writeRoots: locate(write_roots),
    exclude,
    encoding,
    views: opened?.views,
    home: base.join(home),
    sealed: [dir, locateRuns(project), ...logs.concat(reuse?.path ?? []).map((path) => dir.join(path))],
    readOnly: [...locate(code.concat(stored?.base.file ?? [])), ...(opened?.code ?? [])],
  };
}

import type { Project } from "@ancalagon/runtime";
import { createExcluder } from "@ancalagon/tools";
import { openSources, type FactOptions } from "../find-facts.ts";

/** A glob matches a name with braces or brackets as it stands, but a config may have no backslash. */
const toGlob = (path: string) => `/${path.replaceAll("\\", "?")}`;

/** Returns globs that hide from a run what the map leaves out. A config's may start at its own folder, but a run's start at the mapped one. */
export async function listExclusions(project: Project, options: FactOptions): Promise<string[]> {
  const { folder, leftOut } = await openSources(project, options);
  const prefix = `${folder.relativeTo(project.base)}/`;
  const exclude = [...project.config.workspace.exclude, ...(options.exclude ?? [])].flatMap((glob) => {
    const [, sign = "", rest = ""] = /^(!?)(?:\.?\/)?(.*)$/s.exec(glob) ?? [];
    return rest.startsWith(prefix) ? [glob, `${sign}/${rest.slice(prefix.length)}`] : [glob];
  });
  // Any other glob that starts at the config's folder is replaced by the paths that it matches.
  const isHidden = createExcluder(project.host.fs, { base: folder, readRoots: [folder], writeRoots: [], exclude });
  return [...exclude, ...leftOut.excluded.filter((path) => !isHidden(folder.join(path))).map(toGlob)];
}

import { parseConfig, suggestion, UsageError } from "@ancalagon/config";
import type { Spec } from "@ancalagon/contracts";
import { readProject, withModel, type Project, type ProjectOptions } from "./project.ts";
import type { Run } from "./run-folder.ts";
import { entryOf } from "./setting.ts";
import { findBase } from "./stored-config.ts";

/** What to fork or replay a run under: the config that is named, and otherwise the run's own. */
export function projectOf({ host, dir, stored }: Run, options: Omit<ProjectOptions, "goal">): Project {
  if (options.config !== undefined) return readProject(host, options);
  return {
    ...parseConfig(withModel(stored.config, options.model)),
    base: findBase(host.fs, dir, stored),
    file: stored.base.file,
    source: "This run's stored config",
  };
}

/** `spec` with its role as `project` declares it. */
export function specUnder({ config, source }: Project, spec: Spec): Spec {
  const { name } = spec.role;
  const role = entryOf(config.roles, name);
  if (role) return { ...spec, role: { name, ...role } };
  throw new UsageError(
    `${source} has no role ${name}, which this run uses. ${suggestion(name, Object.keys(config.roles))}`,
  );
}

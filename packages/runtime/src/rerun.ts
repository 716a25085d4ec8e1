import { parseConfig, suggestion, UsageError } from "@ancalagon/config";
import type { Spec } from "@ancalagon/contracts";
import { readProject, withModel, type Project, type ProjectOptions } from "./project/read-project.ts";
import type { Run } from "./run/open-run.ts";
import { entryOf } from "./project/project.ts";
import { findBase } from "./run/stored-config.ts";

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
  const { name, program, answer_schema } = spec.role;
  // A generated traversal has no table in any config, and an ask keeps its touch point's contract.
  if (program) return spec;
  const role = entryOf(config.roles, name);
  if (role && answer_schema)
    return { ...spec, role: { name, ...role, input: undefined, answer: undefined, answer_schema } };
  if (role) return { ...spec, role: { name, ...role } };
  throw new UsageError(
    `${source} has no role ${name}, which this run uses. ${suggestion(name, Object.keys(config.roles))}`,
  );
}

import { suggestName, UsageError } from "@ancalagon/config";
import type { Spec } from "@ancalagon/contracts";
import { findRole, readProject, reopenProject, type Project, type ProjectOptions, type Run } from "@ancalagon/runtime";

/** Returns the project to fork or replay a run under: the config that is named, and otherwise the run's own. */
export function chooseProject(run: Run, options: Omit<ProjectOptions, "goal">): Project {
  return options.config === undefined ? reopenProject(run, options.model) : readProject(run.host, options);
}

/** Returns `spec` with its role as `project` declares it. */
export function withProjectRole({ config, source }: Project, spec: Spec): Spec {
  const { name, program, answer_schema } = spec.role;
  // A program's role has no table in any config.
  if (program) return spec;
  const role = findRole(config, name);
  // A task that was given its contract as a schema keeps that schema.
  const contract = answer_schema && { input: undefined, answer: undefined, answer_schema };
  if (role) return { ...spec, role: { ...role, ...contract } };
  throw new UsageError(
    `${source} has no role ${name}, which this run uses. ${suggestName(name, Object.keys(config.roles))}`,
  );
}

import { readJson, runFiles, Spec, taskFiles } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Host } from "../host.ts";
import { modelFaults, settingsFor } from "../project/models.ts";
import { changedFiles } from "../project/pins.ts";
import { busAddressOf } from "../run/bus.ts";
import { readStoredConfig, type StoredConfig } from "../run/stored-config.ts";

/** Whether this machine can run an attempt that another one supervises. `why` completes "It…". */
export type Fitness =
  | { readonly kind: "fit"; readonly base: PurePath }
  | { readonly kind: "unfit"; readonly why: string };

const unfit = (why: string): Fitness => ({ kind: "unfit", why });

const unseen = (what: string, path: PurePath) =>
  unfit(`cannot see ${what} ${path.text}. Mount it at the same path as on the supervisor.`);

function modelFault(host: Host, { base, stored }: { base: PurePath; stored: StoredConfig }, role: Spec["role"]) {
  const { config, default_base_url } = stored;
  const env = { ...host.env, OPENAI_BASE_URL: host.env.OPENAI_BASE_URL || default_base_url };
  const converses = role.run === undefined && settingsFor(config, role) !== undefined;
  return converses ? modelFaults({ host: { ...host, env }, base, config }, role.name, role)[0] : undefined;
}

/** Checks all that a worker would take from this machine, for a task of the run whose bus is in `schema`. It loads no code. */
export function fitnessFor(host: Host, taskDir: PurePath, schema: string): Fitness {
  const { fs } = host;
  const [dir, { spec }] = [taskDir.parent.parent, taskFiles(taskDir)];
  const isMissing = (path: PurePath) => fs.stat(path).kind === "missing";
  const address = busAddressOf(host, dir);
  if (address?.schema !== schema || [runFiles(dir).config, spec].some(isMissing))
    return unseen("the run's folder", dir);
  if (!host.env[address.url_env]) return unfit(`has no ${address.url_env}, where the run looks for its bus.`);

  const stored = readStoredConfig(fs, dir);
  const { config, modules } = stored;
  const base = dir.join(stored.base.path);
  const roots = (names: readonly string[]) => names.map((name) => base.join(name));
  // A write root is made when it is first written to, which outside the config's folder could be on this machine alone.
  const outside = roots(config.workspace.write_roots).filter((root) => !root.isWithin(base));
  const absent = [base, ...roots(config.workspace.read_roots), ...outside].find(isMissing);
  if (absent) return unseen("the root", absent);

  const changed = changedFiles(fs, base, modules);
  if (changed.length > 0) return unfit(`has other code than the run pinned: ${changed.join(", ")}.`);

  const fault = modelFault(host, { base, stored }, readJson(fs, spec, Spec).role);
  return fault ? unfit(`cannot use the model (${fault.key}): ${fault.message}`) : { kind: "fit", base };
}

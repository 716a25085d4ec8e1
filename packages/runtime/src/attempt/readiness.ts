import { mayExist } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import type { Host } from "../contexts.ts";
import { collectTables } from "../host.ts";
import { findModelFaults, findModelSettings, withRememberedEnv } from "../project/models.ts";
import { findChangedFiles } from "../project/pins.ts";
import { openStoredProject } from "../run/open-run.ts";
import { readStoredConfig } from "../run/stored-config.ts";
import { makeBoundary } from "./boundary.ts";

/** Whether this machine can run an attempt that another one supervises. `why` completes a sentence that starts "It". */
export type Readiness =
  | { readonly kind: "ready"; readonly base: PurePath }
  | { readonly kind: "unready"; readonly why: string };

const unready = (why: string): Readiness => ({ kind: "unready", why });
const unseen = (what: string, path: PurePath) =>
  unready(`cannot see ${what} ${path.text}. Mount it at the same path as on the supervisor.`);

/** Checks all that a worker would take from this machine, for a task of the run whose bus is in `schema`. It loads no code. */
export function checkReadiness(host: Host, taskDir: PurePath, schema: string): Readiness {
  const folder = openRunFolder(host.fs, taskDir.parent.parent);
  const { spec } = folder.task(taskDir.name);
  const address = folder.busAddress.find();
  if (address?.schema !== schema || !folder.isRun() || !spec.exists()) return unseen("the run's folder", folder.dir);
  if (!host.env[address.url_env]) return unready(`has no ${address.url_env}, where the run looks for its bus.`);

  const stored = readStoredConfig(folder, collectTables(host));
  const project = openStoredProject(withRememberedEnv(host, stored), folder.dir, stored);
  const { config, base } = project;
  const { readRoots, writeRoots } = makeBoundary(project, folder.dir);
  // A write root is made when it is first written to, which outside the config's folder could be on this machine alone.
  const outside = writeRoots.filter((root) => !root.isWithin(base));
  const absent = [base, ...readRoots, ...outside].find((path) => !mayExist(host.fs, path));
  if (absent) return unseen("the root", absent);

  const changed = findChangedFiles(project, stored.modules);
  if (changed.length > 0) return unready(`has other code than the run pinned: ${changed.join(", ")}.`);

  const { role } = spec.read();
  const [fault] = role.run === undefined && findModelSettings(config, role) ? findModelFaults(project, role) : [];
  return fault ? unready(`cannot use the model (${fault.key}): ${fault.message}`) : { kind: "ready", base };
}

import { ConfigError, suggestName, type Config, type Fault } from "@ancalagon/config";
import { mayExist, type Worker } from "@ancalagon/contracts";
import type { Role } from "@ancalagon/profiles";
import { findEncodingFault, SUBMIT } from "@ancalagon/tools";
import type { Project } from "../contexts.ts";
import { findBusFaults } from "../run/bus.ts";
import { findRole } from "./find-entry.ts";
import { loadRole } from "./load-role.ts";
import { findModelFaults } from "./models.ts";
import { readRootTask } from "./root-task.ts";
import { loadSpawner } from "./spawner.ts";

/** Finding a fault's nearest name takes longer the more names there are, so the search for faults ends somewhere. */
const ENOUGH_FAULTS = 200;

/** No fault that loading finds has a key of more parts than this. */
const MOST_KEY_PARTS = 10;

const MODEL_KEY = /^(model|models\..+)\.(api_key_env|headers_env\..+)$/;

export async function findWorkspaceFaults({ host: { fs }, base, config: { workspace } }: Project): Promise<Fault[]> {
  if (!mayExist(fs, base)) return [{ key: "workspace", message: `its folder ${base.text} has been moved or deleted` }];
  const faults: Fault[] = [];
  for (const [index, root] of workspace.read_roots.entries()) {
    const message = `${root} does not exist; paths start at the config's folder`;
    if (!mayExist(fs, base.join(root))) faults.push({ key: `workspace.read_roots[${index}]`, message });
  }
  if (!["folder", "missing"].includes(fs.stat(base.join(workspace.home)).kind)) {
    faults.push({ key: "workspace.home", message: `${workspace.home} is not a folder` });
  }
  const message = await findEncodingFault(workspace.encoding);
  return message === undefined ? faults : [...faults, { key: "workspace.encoding", message }];
}

/** Says why the role called `name` cannot review an answer. */
function findReviewerFault(config: Config, roles: ReadonlyMap<string, Role>, name: string): string | undefined {
  const reviewer = roles.get(name);
  if (!findRole(config, name)) return `there is no role ${name}. ${suggestName(name, Object.keys(config.roles))}`;
  if (!reviewer) return undefined;
  const givesVerdict = reviewer.supply.answer.parse({ approved: true, reason: "It is right." }).kind === "valid";
  if (!givesVerdict || !reviewer.tools.has(SUBMIT)) return `${name} gives no verdict; it needs profile = "Reviewing"`;
  return reviewer.review ? `${name} has a review of its own, and a verdict is not reviewed` : undefined;
}

function findReviewFaults(config: Config, roles: ReadonlyMap<string, Role>): Fault[] {
  const faults: Fault[] = [];
  for (const [name, { review }] of roles) {
    const message = review && faults.length < ENOUGH_FAULTS && findReviewerFault(config, roles, review.role);
    if (message) faults.push({ key: `roles.${name}.review.role`, message });
  }
  return faults;
}

/** Returns the faults that matter when the workers are on other machines, each of which checks its own keys. */
function adjustForRemote({ bus }: Config, local: readonly Fault[]): Fault[] {
  const faults = local.filter(({ key }) => !MODEL_KEY.test(key));
  const message = 'missing; other machines cannot use SQLite, so add a [bus] table with url_env = "DATABASE_URL"';
  return bus ? faults : [...faults, { key: "bus", message }];
}

const runNoAttempt = () => Promise.reject(new Error("A check runs no attempt."));

/** Loads every role and the spawner, and lists their faults. The spawner may call `run` to run an attempt in this process. */
export async function loadProject(project: Project, run: Worker["run"] = runNoAttempt) {
  const { host, config } = project;
  const roles = new Map<string, Role>();
  const faults = [...(await findWorkspaceFaults(project)), ...(await findBusFaults(host, config))];
  for (const [name, table] of Object.entries(config.roles)) {
    if (faults.length >= ENOUGH_FAULTS) break;
    const { role, faults: own } = await loadRole(project, { name, ...table });
    if (role) roles.set(name, role);
    faults.push(...own.slice(0, ENOUGH_FAULTS));
    if (role?.supply.kind !== "function" && !table.run) faults.push(...findModelFaults(project, { name, ...table }));
  }
  const { spawner, faults: ofSpawner } = await loadSpawner(project, run);
  faults.push(...findReviewFaults(config, roles), ...ofSpawner);
  return { roles, spawner, faults: spawner?.isRemote ? adjustForRemote(config, faults) : faults };
}

/** Returns a key and the tables that it is in: "a", "a.b" and "a.b.c" for "a.b.c". */
function listPrefixes(key: string): string[] {
  return [...key.matchAll(/\.|$/g)].slice(0, MOST_KEY_PARTS).map(({ index }) => key.slice(0, index));
}

/** Throws with every fault, each once. A table that was left out for a fault of its own is not also called missing. */
export function refuseFaults(project: Pick<Project, "source" | "faults">, found: readonly Fault[] = []): void {
  const faulty = new Set(project.faults.flatMap(({ key }) => listPrefixes(key)));
  const all = [...project.faults, ...found.filter(({ key }) => !faulty.has(key))];
  const distinct = new Map(all.map((fault) => [`${fault.key} ${fault.message}`, fault]));
  if (distinct.size > 0) throw new ConfigError(project.source, [...distinct.values()]);
}

/**
 * Checks a project as `run` would, and starts nothing. Throws a `ConfigError` that lists every fault. There is no
 * `rootTask` while the config lacks a goal, which `run` can still be given. A dry run needs no keys.
 */
export async function checkProject(project: Project, { needsKeys = true } = {}) {
  const { roles, faults: all } = await loadProject(project);
  const faults = all.filter(({ key }) => needsKeys || !MODEL_KEY.test(key));
  const rootTask = readRootTask(project, roles);
  refuseFaults(project, [...faults, ...rootTask.faults]);
  return { roles, rootTask: rootTask.value };
}

import { ConfigError, suggestion, type Fault } from "@ancalagon/config";
import type { Spawner, Worker } from "@ancalagon/contracts";
import type { Role } from "@ancalagon/session";
import { encodingFault, SUBMIT } from "@ancalagon/tools";
import { briefOf, type Brief } from "./root-task.ts";
import type { Host, Setting } from "../host.ts";
import { modelFaults } from "./models.ts";
import { readProject, type Project, type ProjectOptions } from "./read-project.ts";
import { loadRole } from "./load-role.ts";
import { busFaults } from "../run/bus.ts";
import { entryOf, withSetting } from "./project.ts";
import { spawnerFor } from "./spawner.ts";

/** All that a config names, loaded, and all that is wrong with it. */
export interface Survey {
  readonly roles: ReadonlyMap<string, Role>;
  readonly spawner?: Spawner;
  readonly faults: readonly Fault[];
}

/** Finding a fault's nearest name takes longer the more names there are, so the search for faults ends somewhere. */
const ENOUGH_FAULTS = 200;

/** More than the key of any fault that loading finds. */
const MOST_KEY_PARTS = 10;

function workspaceFaults({ host: { fs }, base, config: { workspace } }: Setting): Fault[] {
  const absent = workspace.read_roots.flatMap((root, index) =>
    fs.stat(base.join(root)).kind === "missing"
      ? [
          {
            key: `workspace.read_roots[${index}]`,
            message: `${root} does not exist; paths start at the config's folder`,
          },
        ]
      : [],
  );
  const isHomeUsable = ["folder", "missing"].includes(fs.stat(base.join(workspace.home)).kind);
  return isHomeUsable ? absent : [...absent, { key: "workspace.home", message: `${workspace.home} is not a folder` }];
}

async function encodingFaults({ config }: Setting): Promise<Fault[]> {
  const message = await encodingFault(config.workspace.encoding);
  return message === undefined ? [] : [{ key: "workspace.encoding", message }];
}

/** Why the role called `name` cannot review an answer. */
function reviewerFault({ config }: Setting, roles: Survey["roles"], name: string): string | undefined {
  const reviewer = roles.get(name);
  if (!entryOf(config.roles, name)) return `there is no role ${name}. ${suggestion(name, Object.keys(config.roles))}`;
  if (!reviewer) return undefined;
  const givesVerdict = reviewer.supply.answer.parse({ approved: true, reason: "It is right." }).kind === "valid";
  if (!givesVerdict || !reviewer.tools.has(SUBMIT)) return `${name} gives no verdict; it needs profile = "Reviewing"`;
  return reviewer.review ? `${name} has a review of its own, and a verdict is not reviewed` : undefined;
}

function reviewFaults(setting: Setting, roles: Survey["roles"]): Fault[] {
  const faults: Fault[] = [];
  for (const [name, { review }] of roles) {
    const message = review && faults.length < ENOUGH_FAULTS && reviewerFault(setting, roles, review.role);
    if (message) faults.push({ key: `roles.${name}.review.role`, message });
  }
  return faults;
}

/** Which faults matter when the workers are on other machines. Each of those checks its own keys. */
function remoteFaults({ config }: Setting, local: readonly Fault[]): Fault[] {
  const faults = local.filter(({ key }) => !/^(model|models\..+)\.(api_key_env|headers_env\..+)$/.test(key));
  const message = 'missing; other machines cannot use SQLite, so add a [bus] table with url_env = "DATABASE_URL"';
  return config.bus ? faults : [...faults, { key: "bus", message }];
}

/** Loads every role and the spawner. `run` is how that spawner would run an attempt in this process. */
export async function survey(setting: Setting, run: Worker["run"]): Promise<Survey> {
  const roles = new Map<string, Role>();
  const faults = [...workspaceFaults(setting), ...(await encodingFaults(setting)), ...(await busFaults(setting))];
  for (const [name, config] of Object.entries(setting.config.roles)) {
    if (faults.length >= ENOUGH_FAULTS) break;
    const { role, faults: own } = await loadRole(setting, { name, ...config });
    if (role) roles.set(name, role);
    faults.push(...own.slice(0, ENOUGH_FAULTS).map(({ key, message }) => ({ key: `roles.${name}.${key}`, message })));
    if (role?.supply.kind !== "function" && !config.run) faults.push(...modelFaults(setting, name, config));
  }
  const made = await spawnerFor(setting, run);
  faults.push(...reviewFaults(setting, roles), ...made.faults);
  return { roles, spawner: made.spawner, faults: made.spawner?.isRemote ? remoteFaults(setting, faults) : faults };
}

/** A key and the tables that it is in: "a", "a.b" and "a.b.c" for "a.b.c". */
function listPrefixes(key: string): string[] {
  return [...key.matchAll(/\.|$/g)].slice(0, MOST_KEY_PARTS).map(({ index }) => key.slice(0, index));
}

/** Throws with every fault, each once. A table that was left out for a fault of its own is not also called missing. */
export function refuseFaults(project: Pick<Project, "source" | "faults">, found: readonly Fault[]): void {
  const faulty = new Set(project.faults.flatMap(({ key }) => listPrefixes(key)));
  const isEcho = ({ key }: Fault) => faulty.has(key);
  const all = [...project.faults, ...found.filter((fault) => !isEcho(fault))];
  const distinct = new Map(all.map((fault) => [`${fault.key} ${fault.message}`, fault]));
  if (distinct.size > 0) throw new ConfigError(project.source, [...distinct.values()]);
}

/** A config that passed every check. It has no `brief` while it lacks a goal, which `run` can still be given. */
export interface Checked {
  readonly project: Project;
  readonly roles: ReadonlyMap<string, Role>;
  readonly brief?: Brief;
}

/** Checks a config as `run` would, and starts nothing. Throws a `ConfigError` that lists every fault. */
export function check(host: Host, options: ProjectOptions): Promise<Checked> {
  const project = readProject(host, options);
  return withSetting(host, project, async (setting) => {
    const { roles, faults } = await survey(setting, () => Promise.reject(new Error("A check runs no attempt.")));
    const brief = briefOf(setting, roles);
    refuseFaults(project, [...faults, ...brief.faults]);
    return { project, roles, brief: brief.value };
  });
}

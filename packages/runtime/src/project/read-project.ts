import { parseConfig, readToml, UsageError, type Config, type ConfigInput, type Fault } from "@ancalagon/config";
import { isRecord } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import type { Host } from "../host.ts";
import { INVESTIGATOR } from "./investigator.ts";
import { entryOf } from "./project.ts";
import { isRemembered, remember } from "../user-state.ts";

export const CONFIG_FILE = "ancalagon.toml";

/** Where a config comes from, and what overrides it. */
export interface ProjectOptions {
  /** A TOML file, or the same as an object. By default ./ancalagon.toml, or the built-in investigator. */
  readonly config?: PathLike | ConfigInput;
  /** Where the paths of an object start. By default the current folder. */
  readonly base?: PathLike;
  readonly goal?: string;
  /** In place of `[model]`: one of `[models]`, or a name to ask the same server for. */
  readonly model?: string;
}

/** A config as it was read. Whatever `faults` speaks of has been left out of it. */
export interface Project {
  readonly config: Config;
  readonly base: PurePath;
  /** The name of its file in `base`, if it has one. */
  readonly file?: string;
  /** What messages call it. */
  readonly source: string;
  readonly faults: readonly Fault[];
}

type Table = Readonly<Record<string, unknown>>;

const NO_CONSENT = `There is an ${CONFIG_FILE} here that you have not used before. A config can run code and choose where your keys go, so it was not read.
To investigate this folder without it:
  ancalagon ask "your question" --model NAME
If it is yours, or you have read it, add:
  --config ${CONFIG_FILE}`;

/** Returns the config file that lies in the current folder, if one does. */
export function findConfigHere({ fs }: Host): PurePath | undefined {
  const path = fs.realPath(PurePath.of(".")).join(CONFIG_FILE);
  return fs.stat(path).kind === "missing" ? undefined : path;
}

/** To run a folder's config as it stands is to consent to it. To bring a goal of one's own is not. */
function chooseConfig(host: Host, { config, goal }: ProjectOptions): ProjectOptions["config"] {
  const here = config === undefined ? findConfigHere(host) : undefined;
  if (!here) return config;
  if (goal !== undefined && !isRemembered(host, "consented", here)) throw new UsageError(NO_CONSENT);
  return CONFIG_FILE;
}

function describeSource(config: ConfigInput | undefined): string {
  if (!config) return `There is no ${CONFIG_FILE} here, and the built-in investigator`;
  return config.roles === INVESTIGATOR.roles ? "The built-in investigator" : "The config";
}

function find(host: Host, options: ProjectOptions) {
  const given = chooseConfig(host, options);
  if (typeof given !== "string" && !(given instanceof PurePath)) {
    const source = describeSource(given);
    return { raw: given ?? INVESTIGATOR, base: host.fs.realPath(PurePath.of(options.base ?? ".")), source };
  }
  const [path, source] = [PurePath.of(given), given.toString()];
  if (host.fs.stat(path).kind === "missing") {
    throw new UsageError(`${source} does not exist. \`ancalagon init\` writes a config to start from.`);
  }
  const base = host.fs.realPath(path.parent);
  remember(host, "consented", base.join(path.name));
  return { raw: readToml(host.fs, path, source), base, file: path.name, source };
}

/** `config` with `[model]` changed as `--model` asks. A recording stands in only until a model is named. */
export function withModel(config: Table, name: string | undefined): Table {
  if (name === undefined) return config;
  const { recording: _, ...settings } = isRecord(config.model) ? config.model : {};
  return { ...config, model: (isRecord(config.models) && entryOf(config.models, name)) || { ...settings, name } };
}

function withGoal(config: Table, goal: string | undefined): Table {
  if (goal === undefined) return config;
  const { goal_file: _, ...run } = isRecord(config.run) ? config.run : {};
  return { ...config, run: { ...run, goal } };
}

/** Reads a config and checks its shape, and remembers that the user consented to it. Nothing that it names is loaded yet. */
export function readProject(host: Host, options: ProjectOptions): Project {
  const { raw, ...place } = find(host, options);
  const model = options.model ?? (host.env.ANCALAGON_MODEL || undefined);
  return { ...place, ...parseConfig(withGoal(withModel(raw, model), options.goal)) };
}

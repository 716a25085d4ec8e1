import { parseConfig, readToml, UsageError, type ConfigInput } from "@ancalagon/config";
import { isRecord } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import type { Host, Project } from "../contexts.ts";
import { collectTables } from "../host.ts";
import { isRemembered, remember } from "../user-state.ts";
import { chooseInvestigator, isInvestigatorConfig } from "./investigator.ts";
import { withModel } from "./model-option.ts";
import { openProject } from "./project.ts";

export const CONFIG_FILE = "ancalagon.toml";

/** Where a config comes from, and what overrides it. */
export interface ProjectOptions {
  /** A TOML file, or the same as an object. By default ./ancalagon.toml, or the built-in investigator. */
  readonly config?: PathLike | ConfigInput;
  /** Where the paths of an object start. By default the current folder. */
  readonly base?: PathLike;
  readonly goal?: string;
  /** Replaces `[model]`: one of `[models]`, `PROVIDER:NAME`, or a name to ask the same server for. */
  readonly model?: string;
  /** If this is false, the config is read only for its places, and ANCALAGON_MODEL is passed over. */
  readonly needsModel?: boolean;
}

type ConfigTable = Readonly<Record<string, unknown>>;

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

/** A user who runs a folder's config as it stands consents to it. One who brings a goal of their own may not know of it. */
function chooseConfig(host: Host, { config, goal }: ProjectOptions): ProjectOptions["config"] {
  const here = config === undefined ? findConfigHere(host) : undefined;
  if (!here) return config;
  if (goal !== undefined && !isRemembered(host, "consented", here)) throw new UsageError(NO_CONSENT);
  return CONFIG_FILE;
}

function describeSource(config: ConfigInput | undefined): string {
  if (!config) return `There is no ${CONFIG_FILE} here, and the built-in investigator`;
  return isInvestigatorConfig(config) ? "The built-in investigator" : "The config";
}

function readConfig(host: Host, options: ProjectOptions) {
  const given = chooseConfig(host, options);
  if (typeof given !== "string" && !(given instanceof PurePath)) {
    const source = describeSource(given);
    return { raw: given ?? chooseInvestigator(), base: host.fs.realPath(PurePath.of(options.base ?? ".")), source };
  }
  const [path, source] = [PurePath.of(given), given.toString()];
  if (host.fs.stat(path).kind === "missing") {
    throw new UsageError(`${source} does not exist. \`ancalagon init\` writes a config to start from.`);
  }
  const base = host.fs.realPath(path.parent);
  remember(host, "consented", base.join(path.name));
  return { raw: readToml(host.fs, path, source), base, file: path.name, source };
}

function withGoal(config: ConfigTable, goal: string | undefined): ConfigTable {
  if (goal === undefined) return config;
  const { goal_file: _, ...run } = isRecord(config.run) ? config.run : {};
  return { ...config, run: { ...run, goal } };
}

/** Reads a config and checks its shape, and remembers that the user consented to it. Nothing that it names is loaded yet. */
export function readProject(host: Host, options: ProjectOptions): Project {
  const { raw, ...origin } = readConfig(host, options);
  const model = options.model ?? ((options.needsModel !== false && host.env.ANCALAGON_MODEL) || undefined);
  const parsed = parseConfig(withGoal(withModel(raw, model, host.env), options.goal), collectTables(host));
  return openProject(host, { ...origin, ...parsed });
}

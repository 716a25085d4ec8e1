import { Count, described, ModelSettings, ModuleReference, Ordinal, RoleConfig, Seconds } from "@ancalagon/contracts";
import * as v from "valibot";

const Path = v.pipe(
  v.string(),
  v.nonEmpty("must not be empty"),
  // In "…" TOML reads \t and \n as control characters, so a Windows path can arrive with no backslash left in it.
  v.check((path) => !/[\\\p{Cc}]/u.test(path), 'write paths with forward slashes, such as "./src/main"'),
);

const RoleName = v.pipe(v.string(), v.regex(/^[\w-]{1,55}$/, "a role's name is 1 to 55 letters, digits, _ or -"));

const Paths = v.array(Path);

const Workspace = v.strictObject({
  home: described("Runs live in its runs/ folder. Tools cannot see it.", v.optional(Path, ".ancalagon")),
  read_roots: described("Folders that agents may read.", v.optional(Paths, ["."])),
  write_roots: described("Folders that agents may write, and so also read.", v.optional(Paths, [])),
  exclude: described(
    'Globs that no tool may see, beside credential files and .git. "!name" takes one back.',
    v.optional(Paths, []),
  ),
  encoding: described("How tools decode text, unless a call says otherwise.", v.optional(v.string(), "utf-8")),
  shared: described(
    "Lets other users open new runs, as hosts that share a mount under other accounts must.",
    v.optional(v.boolean(), false),
  ),
});

const RunLimits = v.strictObject({
  max_depth: described("How deep tasks nest. The root is depth 1, so 1 means a single agent.", v.optional(Ordinal, 3)),
  max_concurrent_agents: described("How many attempts run at once.", v.optional(Ordinal, 4)),
  agent_timeout_s: described("An attempt is killed after this long.", v.optional(Seconds, 3600)),
  compact_above_tokens: described("A longer history is sent shortened. 0 sends it all.", v.optional(Count, 60_000)),
  max_total_tokens: described("The run pauses at this many tokens in all.", v.optional(Count, 20_000_000)),
  max_model_calls: described("The run pauses at this many model calls in all.", v.optional(Count, 5000)),
  max_cost: described(
    "The run pauses at this much money. It needs each model's price.",
    v.optional(v.pipe(v.number(), v.minValue(0))),
  ),
});
export type RunLimits = v.InferOutput<typeof RunLimits>;

const Run = v.strictObject({
  role: described("The root's role. Default: the only role, or root.", v.optional(v.string())),
  goal: described("What the root is asked.", v.optional(v.string())),
  goal_file: described("A file that holds the goal.", v.optional(Path)),
  input_file: described("A JSON file, which is checked against the role's input contract.", v.optional(Path)),
});

const Dispatcher = v.strictObject({
  enabled: described("Whether dispatched tasks are accepted and started.", v.optional(v.boolean(), false)),
  capacity: described("How many run at once. More than 1 needs concurrent_requests.", v.optional(Ordinal, 1)),
  retention_days: described(
    "A dispatched task that has finished is archived after this long, and never deleted.",
    v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(36_500)), 7),
  ),
});

const Spawner = v.strictObject({
  module: v.optional(ModuleReference.entries.module, "@ancalagon/spawner"),
  name: described(
    "The export to take. Default: subprocessSpawner, or a module's default export.",
    v.optional(v.string()),
  ),
  options: described("These are handed to the spawner.", v.optional(v.record(v.string(), v.unknown()), {})),
});

/** The name of an environment variable. The message leaves out what was given, which may hold a password. */
export const VariableName = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable that holds the URL, not the URL itself"),
);

const Bus = v.strictObject({
  url_env: described("The variable that holds the address of a Postgres database.", VariableName),
});

const Sandbox = v.strictObject({
  strategy: described('"none" runs them with all of your rights.', v.optional(v.picklist(["auto", "none"]), "auto")),
});

const Domain = v.pipe(
  v.string(),
  v.check(
    (domain) => /^(\*\.)?([^\s/:*@?#]+|\[[\da-f:]+\])(:\d+)?$/i.test(domain) && URL.canParse(`http://${domain}`),
    'must be a host, such as "example.com", "*.example.com" or "127.0.0.1:8080", with no scheme or path',
  ),
);

const Fetch = v.strictObject({
  domains: described('Hosts, such as "example.com" or "*.example.com".', v.optional(v.array(Domain), [])),
});

/** The core's tables of ancalagon.toml. The tables of add-ons are kept as they are, and each add-on parses its own. */
export const Config = v.looseObject({
  workspace: described("What agents may read and write. Paths start at this file's folder.", v.optional(Workspace, {})),
  model: described("The model of every role that names no other.", v.optional(ModelSettings)),
  models: described(
    "More models, each under a name that a role's `model` or --model can give.",
    v.optional(v.record(v.string(), ModelSettings), {}),
  ),
  limits: described("Bounds on the whole run, across its tasks and resumes.", v.optional(RunLimits, {})),
  run: described("The root task.", v.optional(Run, {})),
  roles: described(
    "What each kind of agent is given and must give back.",
    v.optional(v.record(RoleName, RoleConfig), {}),
  ),
  dispatcher: described("Background tasks that run once for each key.", v.optional(Dispatcher, {})),
  spawner: described("What starts attempts. Default: one process for each.", v.optional(Spawner)),
  bus: described("Where tasks and events are kept. Default: a SQLite file in the run's folder.", v.optional(Bus)),
  sandbox: described("How the commands that tools run are confined.", v.optional(Sandbox, {})),
  fetch: described("What fetch_url may reach.", v.optional(Fetch, {})),
});
export type Config = v.InferOutput<typeof Config>;

/** A config as it is written, before defaults. */
export type ConfigInput = v.InferInput<typeof Config>;

/** The schemas of the tables that add-ons bring, by their keys in ancalagon.toml. */
export type AddOnTables = Readonly<Record<string, v.GenericSchema>>;

/** Returns the schema of a whole ancalagon.toml, which allows no table but the core's and `tables`. */
export function makeConfigSchema(tables: AddOnTables): v.GenericSchema<ConfigInput, Config> {
  return v.strictObject({ ...Config.entries, ...tables });
}

import { Count, LineRules, McpServer, ModelSettings, Ordinal, RoleConfig, Seconds } from "@ancalagon/contracts";
import * as v from "valibot";

const Path = v.pipe(
  v.string(),
  v.nonEmpty("must not be empty"),
  // In "…" TOML reads \t and \n as control characters, so a Windows path can arrive with no backslash left in it.
  v.check((path) => !/[\\\p{Cc}]/u.test(path), 'write paths with forward slashes, such as "./src/main"'),
);

const RoleName = v.pipe(v.string(), v.regex(/^[\w-]{1,55}$/, "a role's name is 1 to 55 letters, digits, _ or -"));

const table = <Entries extends v.ObjectEntries>(entries: Entries) => v.strictObject(entries);

const Workspace = table({
  home: v.optional(Path, ".ancalagon"),
  read_roots: v.optional(v.array(Path), ["."]),
  write_roots: v.optional(v.array(Path), []),
  exclude: v.optional(v.array(Path), []),
  encoding: v.optional(v.string(), "utf-8"),
  shared: v.optional(v.boolean(), false),
});

export const Limits = table({
  max_depth: v.optional(Ordinal, 3),
  max_concurrent_agents: v.optional(Ordinal, 4),
  agent_timeout_s: v.optional(Seconds, 3600),
  compact_above_tokens: v.optional(Count, 60_000),
  max_total_tokens: v.optional(Count, 20_000_000),
  max_model_calls: v.optional(Count, 5000),
  max_cost: v.optional(v.pipe(v.number(), v.minValue(0))),
});
export type Limits = v.InferOutput<typeof Limits>;

const Dispatcher = table({
  enabled: v.optional(v.boolean(), false),
  capacity: v.optional(Ordinal, 1),
  retention_days: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(36_500)), 7),
});

const Run = table({
  role: v.optional(v.string()),
  goal: v.optional(v.string()),
  goal_file: v.optional(Path),
  input_file: v.optional(Path),
});

const Spawner = table({
  module: v.optional(v.pipe(v.string(), v.nonEmpty()), "@ancalagon/spawner"),
  name: v.optional(v.string()),
  options: v.optional(v.record(v.string(), v.unknown()), {}),
});

/** The name of an environment variable. The message leaves out what was given, which may hold a password. */
export const VariableName = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable that holds the URL, not the URL itself"),
);

const Domain = v.pipe(
  v.string(),
  v.check(
    (domain) => /^(\*\.)?([^\s/:*@?#]+|\[[\da-f:]+\])(:\d+)?$/i.test(domain) && URL.canParse(`http://${domain}`),
    'must be a host, such as "example.com", "*.example.com" or "127.0.0.1:8080", with no scheme or path',
  ),
);

const ServerName = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z\d-]{1,24}$/, "a server's name is 1 to 24 letters, digits or -"),
);

const Traversal = table({
  role: v.optional(v.string()),
  max_asks: v.optional(Count, 1000),
  timeout_s: v.optional(Seconds, 120),
  memory_mb: v.optional(v.pipe(Ordinal, v.minValue(64)), 1024),
});

/** The content of ancalagon.toml. */
export const Config = table({
  workspace: v.optional(Workspace, {}),
  model: v.optional(ModelSettings),
  models: v.optional(v.record(v.string(), ModelSettings), {}),
  limits: v.optional(Limits, {}),
  run: v.optional(Run, {}),
  roles: v.optional(v.record(RoleName, RoleConfig), {}),
  line_rules: v.optional(v.record(v.string(), LineRules), {}),
  dispatcher: v.optional(Dispatcher, {}),
  spawner: v.optional(Spawner),
  bus: v.optional(table({ url_env: VariableName })),
  sandbox: v.optional(table({ strategy: v.optional(v.picklist(["auto", "none"]), "auto") }), {}),
  fetch: v.optional(table({ domains: v.optional(v.array(Domain), []) }), {}),
  traversal: v.optional(Traversal, {}),
  mcp: v.optional(v.record(ServerName, McpServer), {}),
});
export type Config = v.InferOutput<typeof Config>;

/** A config as it is written, before defaults. */
export type ConfigInput = v.InferInput<typeof Config>;

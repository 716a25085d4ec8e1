export { ConfigError, suggestion, UsageError, type Fault } from "./faults.ts";
export { configJsonSchema } from "./json-schema.ts";
export { modulesAt, type Loaded, type Modules } from "./modules.ts";
export { parseConfig, type ParsedConfig } from "./parse.ts";
export { Config, Limits, VariableName, type ConfigInput } from "./schema.ts";
export { digestOf, type Source } from "./sources.ts";
export { readToml, readUserFile } from "./toml.ts";

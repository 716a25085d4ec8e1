export { ConfigError, suggestName, UsageError, type Fault } from "./faults.ts";
export { makeConfigJsonSchema } from "./json-schema.ts";
export { openModules, type Modules } from "./modules.ts";
export { parseConfig } from "./parse.ts";
export { Config, VariableName, type AddOnTables, type ConfigInput, type RunLimits } from "./schema.ts";
export { hashFile, type CodeSource } from "./sources.ts";
export { readToml, readUserFile } from "./toml.ts";

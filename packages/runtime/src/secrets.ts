import type { Config } from "@ancalagon/config";
import { DEFAULT_KEY, readSecrets, secretVariables } from "@ancalagon/llm";
import { maskWords } from "@ancalagon/session";
import type { Host } from "./host.ts";
import { LEASE_VARIABLE } from "./lease.ts";
import { modelsIn } from "./models.ts";
import type { Run } from "./run-folder.ts";

/** Returns the variables that hold the keys of a config's models and of its bus. */
function listKeyVariables(config: Config): string[] {
  return [DEFAULT_KEY, ...modelsIn(config).flatMap(secretVariables)].concat(config.bus?.url_env ?? []);
}

/** The values that are masked in all that a task stores, or sends to a model. */
export function secretsIn(config: Config, env: Host["env"]): string[] {
  const ofServers = Object.values(config.mcp).flatMap(({ pass_env, headers_env }) => [
    ...pass_env,
    ...Object.values(headers_env),
  ]);
  return readSecrets([...listKeyVariables(config), ...ofServers], env);
}

/** Returns what the operator says to a task, with no key in it. */
export function maskSaid({ stored, host }: Pick<Run, "stored" | "host">, text: string): string {
  return maskWords(secretsIn(stored.config, host.env), text);
}

/** Takes the keys out of this process's environment, so that no tool or its children inherit one. A host keeps its copy. */
export function dropKeys(config: Config): void {
  for (const name of [...listKeyVariables(config), LEASE_VARIABLE]) Reflect.deleteProperty(process.env, name);
}

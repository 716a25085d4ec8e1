import type { Config } from "@ancalagon/config";
import { DEFAULT_KEY, readSecrets, secretVariables } from "@ancalagon/llm";
import { openRunFolder, type TaskFolder } from "@ancalagon/store";
import type { Host } from "../host.ts";
import { LEASE_VARIABLE } from "../attempt/lease.ts";
import { modelsIn } from "./models.ts";
import type { Run } from "../run/open-run.ts";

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

/** Returns the files of one of a run's tasks, which mask the run's secrets in all that is written. */
export function openTask({ stored, host, dir }: Pick<Run, "stored" | "host" | "dir">, name: string): TaskFolder {
  return openRunFolder(host.fs, dir, secretsIn(stored.config, host.env)).task(name);
}

/** Takes the keys out of this process's environment, so that no tool or its children inherit one. A host keeps its copy. */
export function dropKeys(config: Config): void {
  for (const name of [...listKeyVariables(config), LEASE_VARIABLE]) Reflect.deleteProperty(process.env, name);
}

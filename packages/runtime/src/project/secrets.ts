import type { Config } from "@ancalagon/config";
import { DEFAULT_KEY, listKeyVariables, readSecrets } from "@ancalagon/llm";
import type { Secrets } from "@ancalagon/store";
import { LEASE_VARIABLE } from "../attempt/lease.ts";
import type { Host } from "../contexts.ts";
import { listModels } from "./models.ts";

/** Returns the variables that hold the keys of a config's models and of its bus. */
function listSecretVariables(config: Config): string[] {
  return [DEFAULT_KEY, ...listModels(config).flatMap(listKeyVariables)].concat(config.bus?.url_env ?? []);
}

export function readProjectSecrets({ addOns, env }: Host, config: Config): Secrets {
  const ofAddOns = addOns.flatMap((addOn) => addOn.listSecretVariables?.(config) ?? []);
  return readSecrets([...listSecretVariables(config), ...ofAddOns], env);
}

/** Takes the keys out of this process's environment, so that no tool or its children inherit one. A host keeps its copy. */
export function dropKeys(config: Config): void {
  for (const name of [...listSecretVariables(config), LEASE_VARIABLE]) Reflect.deleteProperty(process.env, name);
}

import { suggestName, type Config, type Fault } from "@ancalagon/config";
import type { ModelSettings, NamedRoleConfig, RoleConfig } from "@ancalagon/contracts";
import { findSettingsFaults } from "@ancalagon/llm";
import { openRunFolder } from "@ancalagon/store";
import type { Host, Project, Run } from "../contexts.ts";
import type { StoredConfig } from "../run/stored-config.ts";
import { findEntry } from "./find-entry.ts";

const NO_MODEL_FAULT = 'missing; add a [model] table with name = "…", or pass --model NAME';

/** Returns the settings of the model that a role converses with. */
export function findModelSettings(config: Config, { model }: Pick<RoleConfig, "model">): ModelSettings | undefined {
  return model === undefined ? config.model : findEntry(config.models, model);
}

/**
 * Returns the settings with the address that the run remembers, for when OPENAI_BASE_URL is no longer set. That address is then
 * sent no OPENAI_API_KEY, since the key in this environment was not set for it.
 */
export function withRememberedAddress(
  { host, stored }: Pick<Run, "host" | "stored">,
  settings: ModelSettings,
): ModelSettings {
  if (host.env.OPENAI_BASE_URL?.trim()) return settings;
  return { ...settings, base_url: settings.base_url ?? stored.default_base_url };
}

/** Returns the host that a run's models are checked against, which has the remembered address if it has no other. */
export function withRememberedEnv(host: Host, { default_base_url }: StoredConfig): Host {
  return { ...host, env: { ...host.env, OPENAI_BASE_URL: host.env.OPENAI_BASE_URL?.trim() || default_base_url } };
}

/** Returns OPENAI_BASE_URL without its query, if any of the config's models goes by it. */
export function findDefaultAddress({ host, config }: Project): string | undefined {
  const isUsed = listModels(config).some(({ base_url }) => base_url === undefined);
  const url = isUsed ? URL.parse(host.env.OPENAI_BASE_URL ?? "") : null;
  return url ? url.origin + url.pathname : undefined;
}

/** Returns the settings of the same model, asked not to reason. */
export function withoutReasoning(settings: ModelSettings): ModelSettings {
  const { reasoning_off: fields, extra_body } = settings;
  if (!fields) return { ...settings, reasoning_effort: "none" };
  return { ...settings, reasoning_effort: undefined, extra_body: { ...extra_body, ...fields } };
}

export function listModels(config: Config): ModelSettings[] {
  return [...(config.model ? [config.model] : []), ...Object.values(config.models)];
}

function checkSettings({ host, base, config }: Project, settings: ModelSettings): readonly Fault[] {
  if (settings.recording !== undefined) {
    const isThere = host.fs.stat(openRunFolder(host.fs, base.join(settings.recording)).paths.tasks).kind === "folder";
    return isThere ? [] : [{ key: "recording", message: `${settings.recording} is not a run's folder` }];
  }
  const isUnpriced = config.limits.max_cost !== undefined && !settings.price;
  const { enabled, capacity } = config.dispatcher;
  const isSerial = enabled && capacity > 1 && !settings.concurrent_requests;
  const parallel = `dispatcher.capacity is ${capacity}; set this to true if the server answers several requests at once`;
  const price = "missing; limits.max_cost needs price = { input = …, output = … }, for a million tokens";
  return [
    ...findSettingsFaults(settings, host.env),
    ...(isUnpriced ? [{ key: "price", message: price }] : []),
    ...(isSerial ? [{ key: "concurrent_requests", message: parallel }] : []),
  ];
}

/** Says why a role could not reach its model. */
export function findModelFaults(project: Project, role: NamedRoleConfig): readonly Fault[] {
  const { config } = project;
  const settings = findModelSettings(config, role);
  const table = role.model === undefined ? "model" : `models.${role.model}`;
  if (settings)
    return checkSettings(project, settings).map(({ key, message }) => ({ key: `${table}.${key}`, message }));
  if (role.model === undefined) return [{ key: "model", message: NO_MODEL_FAULT }];
  const message = `there is no [${table}]. ${suggestName(role.model, Object.keys(config.models))}`;
  return [{ key: `roles.${role.name}.model`, message }];
}

import { suggestion, type Config, type Fault } from "@ancalagon/config";
import type { ModelSettings, RoleConfig } from "@ancalagon/contracts";
import { settingsFaults } from "@ancalagon/llm";
import type { Setting } from "../host.ts";
import type { Run } from "../run/open-run.ts";
import { entryOf } from "./project.ts";

const NO_MODEL_FAULT = 'missing; add a [model] table with name = "…", or pass --model NAME';

/** The settings of the model that a role converses with. */
export function settingsFor(config: Config, { model }: Pick<RoleConfig, "model">): ModelSettings | undefined {
  return model === undefined ? config.model : entryOf(config.models, model);
}

/**
 * The settings with the address that the run remembers, for when OPENAI_BASE_URL is no longer set. That address is then
 * sent no OPENAI_API_KEY, since the key in this environment was not set for it.
 */
export function withRememberedAddress(
  { host, stored }: Pick<Run, "host" | "stored">,
  settings: ModelSettings,
): ModelSettings {
  if (host.env.OPENAI_BASE_URL?.trim()) return settings;
  return { ...settings, base_url: settings.base_url ?? stored.default_base_url };
}

/** The same model, asked not to reason. */
export function withoutReasoning(settings: ModelSettings): ModelSettings {
  const { reasoning_off: fields, extra_body } = settings;
  if (!fields) return { ...settings, reasoning_effort: "none" };
  return { ...settings, reasoning_effort: undefined, extra_body: { ...extra_body, ...fields } };
}

/** Every model that a config describes. */
export function modelsIn(config: Config): ModelSettings[] {
  return [...(config.model ? [config.model] : []), ...Object.values(config.models)];
}

type Place = Pick<Setting, "host" | "base" | "config">;

function faultsOf({ host, base, config }: Place, settings: ModelSettings): readonly Fault[] {
  if (settings.recording !== undefined) {
    const isThere = host.fs.stat(base.join(settings.recording, "tasks")).kind === "folder";
    return isThere ? [] : [{ key: "recording", message: `${settings.recording} is not a run's folder` }];
  }
  const isUnpriced = config.limits.max_cost !== undefined && !settings.price;
  const { enabled, capacity } = config.dispatcher;
  const isSerial = enabled && capacity > 1 && !settings.concurrent_requests;
  const parallel = `dispatcher.capacity is ${capacity}; set this to true if the server answers several requests at once`;
  const price = "missing; limits.max_cost needs price = { input = …, output = … }, for a million tokens";
  return [
    ...settingsFaults(settings, host.env),
    ...(isUnpriced ? [{ key: "price", message: price }] : []),
    ...(isSerial ? [{ key: "concurrent_requests", message: parallel }] : []),
  ];
}

/** Why the role called `name` could not reach its model. */
export function modelFaults(setting: Place, name: string, role: RoleConfig): readonly Fault[] {
  const { config } = setting;
  const settings = settingsFor(config, role);
  const table = role.model === undefined ? "model" : `models.${role.model}`;
  if (settings) return faultsOf(setting, settings).map(({ key, message }) => ({ key: `${table}.${key}`, message }));
  if (role.model === undefined) return [{ key: "model", message: NO_MODEL_FAULT }];
  const message = `there is no [${table}]. ${suggestion(role.model, Object.keys(config.models))}`;
  return [{ key: `roles.${name}.model`, message }];
}

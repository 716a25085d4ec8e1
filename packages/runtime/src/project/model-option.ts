import { UsageError } from "@ancalagon/config";
import { inline, isRecord, type ModelSettings } from "@ancalagon/contracts";
import { readModelName } from "@ancalagon/llm";
import type { Host } from "../contexts.ts";
import { findEntry } from "./find-entry.ts";

type ConfigTable = Readonly<Record<string, unknown>>;

const readTable = (value: unknown): ConfigTable => (isRecord(value) ? value : {});
const readAddress = (value: unknown) => (typeof value === "string" && value.trim()) || undefined;

/** Returns the settings that a model's name brings with it, under a config whose `[model]` and `[models]` are given. */
export function resolveModelName(name: string, env: Host["env"], config: ConfigTable = {}): ModelSettings {
  const own = readAddress(readTable(config.model).base_url) ?? readAddress(env.OPENAI_BASE_URL);
  const hasOthers = Object.values(readTable(config.models)).some((table) => readTable(table).base_url !== undefined);
  const meant = readModelName(name, { own, hasOthers }, env);
  if (meant.kind === "refused") throw new UsageError(`The model ${inline(name)} ${meant.reason}`);
  return meant.settings;
}

/** Returns `config` with `[model]` changed as `--model` asks. A recording stands in only until a model is named. */
export function withModel(config: ConfigTable, name: string | undefined, env: Host["env"]): ConfigTable {
  if (name === undefined) return config;
  const named = findEntry(readTable(config.models), name);
  if (named) return { ...config, model: named };
  const settings = resolveModelName(name, env, config);
  // The price, the window, the fields and the secrets of `[model]` were written for its own server.
  const { recording: _, ...kept } = settings.base_url === undefined ? readTable(config.model) : {};
  return { ...config, model: { ...kept, ...settings } };
}

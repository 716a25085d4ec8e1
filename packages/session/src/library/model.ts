import { ModelSettings, toContract, type Clock, type Model } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import {
  findSettingsFaults,
  listKeyVariables,
  readSecrets,
  recordedModel,
  serverModel,
  type ModelPorts,
} from "@ancalagon/llm";

/** This stands in where a function does the work. */
export const NO_MODEL: Model = {
  name: "none",
  complete: () => Promise.resolve({ kind: "failed", reason: "No model is configured." }),
};

/** Returns the model that settings describe: a recording, whose path starts at `base`, or a server. */
export function createModel(settings: ModelSettings, ports: ModelPorts & { fs: FileSystem; base: PurePath }): Model {
  return settings.recording === undefined
    ? serverModel(settings, ports)
    : recordedModel(ports.fs, ports.base.join(settings.recording));
}

/** Returns the model that a program passed in or described, and the keys to mask. Throws for settings that cannot work. */
export function resolveModel(source: Model | ModelSettings | undefined, ports: { fs: FileSystem; clock: Clock }) {
  if (typeof source === "object" && "complete" in source) return { model: source, keys: [] };
  const parsed = toContract(ModelSettings).parse(source ?? {});
  if (parsed.kind === "invalid") throw new TypeError(parsed.faults.map((fault) => `model.${fault}`).join("\n"));
  const { env } = process;
  const faults = parsed.value.recording === undefined ? findSettingsFaults(parsed.value, env) : [];
  if (faults.length > 0) throw new TypeError(faults.map(({ key, message }) => `model.${key}: ${message}`).join("\n"));
  const model = createModel(parsed.value, { ...ports, env, base: PurePath.of(".") });
  return { model, keys: readSecrets(listKeyVariables(parsed.value), env) };
}

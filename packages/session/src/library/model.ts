import { contractOf, ModelSettings, type Clock, type Model } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { recordedModel, secretVariables, serverModel, settingsFaults, type Network } from "@ancalagon/llm";

/** Stands in where a function does the work. */
export const NO_MODEL: Model = {
  name: "none",
  complete: () => Promise.resolve({ kind: "failed", reason: "No model is configured." }),
};

/** The model that settings describe: a recording, whose path starts at `base`, or a server. */
export function modelFor(
  settings: ModelSettings,
  ports: Network & { fs: FileSystem; clock: Clock; base: PurePath },
): Model {
  return settings.recording === undefined
    ? serverModel(settings, ports)
    : recordedModel(ports.fs, ports.base.join(settings.recording));
}

/** The model that a program passed in, or described, with the variables that hold its keys. Throws for settings that cannot work. */
export function modelFrom(source: Model | ModelSettings | undefined, ports: { fs: FileSystem; clock: Clock }) {
  if (typeof source === "object" && "complete" in source) return { model: source, variables: [] };
  const parsed = contractOf(ModelSettings).parse(source ?? {});
  if (parsed.kind === "invalid") throw new TypeError(parsed.faults.map((fault) => `model.${fault}`).join("\n"));
  const { env } = process;
  const faults = parsed.value.recording === undefined ? settingsFaults(parsed.value, env) : [];
  if (faults.length > 0) throw new TypeError(faults.map(({ key, message }) => `model.${key}: ${message}`).join("\n"));
  return {
    model: modelFor(parsed.value, { ...ports, env, base: PurePath.of(".") }),
    variables: secretVariables(parsed.value),
  };
}

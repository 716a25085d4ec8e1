import type { Config, Fault } from "@ancalagon/config";
import { isRecord, type Spawner, type Worker } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import { dismissSpares } from "@ancalagon/spawner";
import { callSpawner, SpawnerError } from "@ancalagon/supervisor";
import type { Setting } from "../host.ts";

const METHODS = ["spawn", "alive", "kill"];
const MOST_SPARES = 8;

/** The run is over by then, so its result does not wait long for the spawner to tidy up. */
const CLOSE_WITHIN_MS = 5000;

/** What messages call a config's spawner. */
export function nameSpawner({ spawner }: Config): string {
  const module = spawner?.module ?? "@ancalagon/spawner";
  return spawner?.name === undefined ? module : `${spawner.name} of ${module}`;
}

function callFactory<T>(config: Config, make: () => T | Promise<T>): Promise<T> {
  return callSpawner({ name: nameSpawner(config), method: "its factory" }, make);
}

/** A factory's own words are most often about the options or the servers, so they come first. */
function describeFailure(config: Config, error: unknown): Fault {
  if (!(error instanceof SpawnerError)) return { key: "spawner", message: messageOf(error) };
  return { key: "spawner", message: `${messageOf(error.cause)} (from the factory of ${nameSpawner(config)})` };
}

/** Never throws, since a failure here must not take the place of the run's result or of an earlier failure. */
async function close(config: Config, spawner: Spawner): Promise<void> {
  const patienceMs = Math.min(spawner.patienceMs ?? Infinity, CLOSE_WITHIN_MS);
  await callSpawner({ name: nameSpawner(config), method: "close", patienceMs }, () => spawner.close?.()).catch(
    (error: unknown) => console.warn(`${messageOf(error)}. The run has lost nothing by it.`),
  );
}

function isSpawner(value: unknown): value is Spawner {
  return isRecord(value) && METHODS.every((method) => typeof value[method] === "function");
}

async function named(setting: Setting, worker: Worker): Promise<Spawner | Fault> {
  if (!setting.config.spawner) return callFactory(setting.config, () => setting.host.spawner({}, worker));
  // The command started one before it knew that the config has a spawner of its own.
  dismissSpares();
  const {
    module,
    options,
    name = module === "@ancalagon/spawner" ? "subprocessSpawner" : "default",
  } = setting.config.spawner;
  const loaded = await setting.modules.load({ module, name });
  if (loaded.kind === "fault") return { key: "spawner", message: loaded.message };
  const factory = loaded.value;
  const make = (): unknown => typeof factory === "function" && Reflect.apply(factory, undefined, [options, worker]);
  const made = await callFactory(setting.config, make);
  if (isSpawner(made)) return made;
  const shape = `(options) => ({ ${METHODS.join(", ")} })`;
  return { key: "spawner", message: `${name} in ${module} is not a spawner, which is a function ${shape}` };
}

/** The spawner that the config names, open for as long as the setting is. */
export async function spawnerFor(
  setting: Setting,
  run: Worker["run"],
): Promise<{ readonly spawner?: Spawner; readonly faults: readonly Fault[] }> {
  const { host, base, config } = setting;
  // With one role there is seldom a second attempt to start.
  const spares = Object.keys(config.roles).length > 1 ? Math.min(config.limits.max_concurrent_agents, MOST_SPARES) : 0;
  const worker = { command: host.workerCommand, folder: base.text, spares, run };
  const made = await named(setting, worker).catch((error: unknown) => describeFailure(config, error));
  if (!isSpawner(made)) return { faults: [made] };
  setting.defer(() => close(config, made));
  return { spawner: made, faults: [] };
}

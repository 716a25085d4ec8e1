import type { Fault } from "@ancalagon/config";
import { isRecord, type Spawner, type Worker } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import { dismissSpares } from "@ancalagon/spawner";
import type { Setting } from "./host.ts";

const METHODS = ["spawn", "alive", "kill"];
const MOST_SPARES = 8;

function isSpawner(value: unknown): value is Spawner {
  return isRecord(value) && METHODS.every((method) => typeof value[method] === "function");
}

async function named(setting: Setting, worker: Worker): Promise<Spawner | Fault> {
  if (!setting.config.spawner) return setting.host.spawner({}, worker);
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
  const made: unknown = typeof factory === "function" && (await Reflect.apply(factory, undefined, [options, worker]));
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
  const made = await named(setting, worker).catch((error: unknown) => ({ key: "spawner", message: messageOf(error) }));
  if (!isSpawner(made)) return { faults: [made] };
  setting.defer(async () => made.close?.());
  return { spawner: made, faults: [] };
}

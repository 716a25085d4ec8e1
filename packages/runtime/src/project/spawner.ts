import type { Config, Fault } from "@ancalagon/config";
import { isRecord, type Spawner, type Worker } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import { dismissSpares } from "@ancalagon/spawner";
import { callSpawner, SpawnerError } from "@ancalagon/supervisor";
import type { Project } from "../contexts.ts";

const METHODS = ["spawn", "alive", "kill"];
const MOST_SPARES = 8;

/** The run is over by then, so its result does not wait long for the spawner to tidy up. */
const CLOSE_WITHIN_MS = 5000;

/** Returns what messages call a config's spawner. */
export function nameSpawner({ spawner }: Config): string {
  const module = spawner?.module ?? "@ancalagon/spawner";
  return spawner?.name === undefined ? module : `${spawner.name} of ${module}`;
}

/** A factory's own words are most often about the options or the servers, so they come first. */
function describeFailure(config: Config, error: unknown): Fault {
  if (!(error instanceof SpawnerError)) return { key: "spawner", message: errorMessage(error) };
  return { key: "spawner", message: `${errorMessage(error.cause)} (from the factory of ${nameSpawner(config)})` };
}

/** This never throws, since a failure here must not take the place of the run's result or of an earlier failure. */
async function close(config: Config, spawner: Spawner): Promise<void> {
  const patienceMs = Math.min(spawner.patienceMs ?? Infinity, CLOSE_WITHIN_MS);
  await callSpawner({ name: nameSpawner(config), method: "close", patienceMs }, () => spawner.close?.()).catch(
    (error: unknown) => console.warn(`${errorMessage(error)}. The run has lost nothing by it.`),
  );
}

function isSpawner(value: unknown): value is Spawner {
  return isRecord(value) && METHODS.every((method) => typeof value[method] === "function");
}

async function makeSpawner({ host, config, modules }: Project, worker: Worker): Promise<Spawner> {
  const callFactory = <T>(make: () => T | Promise<T>) =>
    callSpawner({ name: nameSpawner(config), method: "its factory" }, make);
  if (!config.spawner) return callFactory(() => host.spawner({}, worker));

  // The command started a spare before it knew that the config has a spawner of its own.
  dismissSpares();
  const { module, options, name = module === "@ancalagon/spawner" ? "subprocessSpawner" : "default" } = config.spawner;
  const loaded = await modules.load({ module, name });
  if (loaded.kind === "fault") throw new Error(loaded.message);
  const factory = loaded.value;
  const make = (): unknown => typeof factory === "function" && Reflect.apply(factory, undefined, [options, worker]);
  const made = await callFactory(make);
  if (isSpawner(made)) return made;
  throw new Error(
    `${name} in ${module} is not a spawner, which is a function (options) => ({ ${METHODS.join(", ")} })`,
  );
}

/** Makes the spawner that the config names. It stays open until the project is disposed of. */
export async function loadSpawner(
  project: Project,
  run: Worker["run"],
): Promise<{ readonly spawner?: Spawner; readonly faults: readonly Fault[] }> {
  const { host, base, config } = project;
  // With one role there is seldom a second attempt to start.
  const spares = Object.keys(config.roles).length > 1 ? Math.min(config.limits.max_concurrent_agents, MOST_SPARES) : 0;
  try {
    const spawner = await makeSpawner(project, { command: host.workerCommand, folder: base.text, spares, run });
    project.defer(() => close(config, spawner));
    return { spawner, faults: [] };
  } catch (error) {
    return { faults: [describeFailure(config, error)] };
  }
}

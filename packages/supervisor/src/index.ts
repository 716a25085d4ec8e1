export { supervise, type SuperviseOptions } from "./supervise.ts";
export { Supervisor, type SupervisorOptions, type Tick } from "./supervisor.ts";
export type { Dispatching } from "./dispatcher.ts";
export { callSpawner, guardSpawner, SpawnerError } from "./spawner-calls.ts";

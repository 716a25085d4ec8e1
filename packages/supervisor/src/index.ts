export { supervise, type SuperviseOptions } from "./supervise.ts";
export { Supervisor } from "./supervisor.ts";
export { callSpawner, guardSpawner, SpawnerError } from "./spawner-calls.ts";
export { hasAlarm } from "./wake/conditions.ts";

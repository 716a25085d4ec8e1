export { hostAgents, type HostOptions } from "./agent-host.ts";
export { bullmqSpawner, bullmqSpawner as default } from "./spawner.ts";

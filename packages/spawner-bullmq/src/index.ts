export { hostAgents, type AgentHostOptions } from "./agent-host.ts";
export { bullmqSpawner, bullmqSpawner as default } from "./spawner.ts";

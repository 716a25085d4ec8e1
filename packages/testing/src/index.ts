export { fakeClock, type FakeClock } from "./fake-clock.ts";
export { call, type Script, type ScriptedCall, type ScriptedReply, type ScriptStep } from "./script.ts";
export { scriptedModel, type ScriptedModel } from "./scripted-model.ts";
export {
  httpError,
  scriptedServer,
  type RawResponse,
  type ScriptedServer,
  type ServerAnswer,
} from "./scripted-server.ts";
export type { ServerRequest } from "./server-request.ts";
export { spawnerConformance, type ConformanceCheck } from "./spawner-conformance.ts";
export type { SpawnerSubject } from "./spawner-trial.ts";
export type { AttemptAddress, Puppet } from "./stand-in.ts";

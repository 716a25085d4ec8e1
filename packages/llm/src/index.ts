export { priceUsage } from "./usage.ts";
export type { Network } from "./transport/http-fetch.ts";
export { toPortableSchema } from "./portable-schema.ts";
export { probe } from "./probe.ts";
export { recordedModel } from "./recording.ts";
export { readSecrets } from "./secrets.ts";
export { loadClient, serverModel } from "./model.ts";
export { DEFAULT_KEY, listKeyVariables, findSettingsFaults } from "./settings.ts";

export { tryLock } from "./lock.ts";
export type { Vintage } from "./migrations.ts";
export { openBus, type StoredBus } from "./open.ts";

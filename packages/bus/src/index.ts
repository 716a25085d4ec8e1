export { isLocked, tryLock } from "./lock.ts";
export type { Vintage } from "./migrations.ts";
export { openBus, peekBus, type StoredBus } from "./open.ts";

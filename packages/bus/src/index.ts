export { BusError } from "./errors.ts";
export type { Lease, Leases } from "./leases.ts";
export { isLocked, tryLock } from "./lock.ts";
export { openBus, openPostgresBus, peekBus, peekPostgresBus, type StoredBus } from "./open.ts";
export type { PostgresPlace } from "./postgres.ts";

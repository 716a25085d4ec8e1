import { randomUUID } from "node:crypto";
import { BusError, openPostgresBus, peekPostgresBus, type StoredBus } from "@ancalagon/bus";
import { UsageError, type Config, type Fault } from "@ancalagon/config";
import type { BusAddress } from "@ancalagon/contracts";
import type { RunFolder } from "@ancalagon/store";
import type { Host } from "../contexts.ts";
import { refuseSharedBus } from "./place.ts";
import { refuseNewer, refuseOlder } from "./stored-config.ts";

/** To "look" is to read the bus as it is at this moment, with nothing in the run's folder made or changed. */
export type BusAccess = "steer" | "look";

/** Gives a run a schema of its own, if its config names a database and it has none yet. */
export function placeBus({ busAddress }: RunFolder, { bus }: Config): void {
  if (bus && !busAddress.find()) busAddress.write({ ...bus, schema: `ancalagon_${randomUUID().replaceAll("-", "")}` });
}

/** Reads the URL in the variable that `[bus]` names. */
export function readBusUrl({ env }: Pick<Host, "env">, { url_env }: Pick<BusAddress, "url_env">): string {
  const url = env[url_env]?.trim() ?? "";
  if (/^postgres(ql)?:\/\//.test(url)) return url;
  throw new UsageError(`Set ${url_env} to the URL of the bus's database, such as postgres://user:password@host/name`);
}

async function connect(host: Host, { busAddress, paths }: RunFolder, access: BusAccess): Promise<StoredBus> {
  const address = busAddress.find();
  if (!address) return access === "look" ? host.peekBus(paths.bus) : host.openBus(paths.bus, host.clock, host.fs);
  const server = { ...address, url: readBusUrl(host, address) };
  return access === "look" ? peekPostgresBus(server) : openPostgresBus(server, host.clock);
}

/** Opens a run's bus, whatever the state of its schema. */
export async function openRunBus(
  host: Host,
  folder: RunFolder,
  access: BusAccess = "steer",
): Promise<StoredBus & AsyncDisposable> {
  refuseSharedBus(folder);
  const bus = await connect(host, folder, access);
  return Object.assign(bus, { [Symbol.asyncDispose]: () => bus.close() });
}

/** Returns whether a bus has its tables yet. Refuses one that this version cannot use as it is. */
export async function hasTables(folder: RunFolder, bus: StoredBus): Promise<boolean> {
  const state = await bus.schemaState();
  if (state === "newer") refuseNewer(folder, "has a bus with migrations that this version does not know");
  if (state === "older") refuseOlder(folder);
  if (state === "current" || !folder.hasTasks()) return state === "current";

  // The real bus of a run that has tasks is elsewhere or lost, and the run must not begin afresh.
  const address = folder.busAddress.find();
  throw new UsageError(
    address
      ? `The database in ${address.url_env} has no schema ${address.schema}, which is this run's bus. Set it to the database that the run started with.`
      : `${folder.paths.bus.text} is missing or empty, though the run has tasks. Restore it from a copy, or start a new run.`,
  );
}

/** Says why the database that a config names cannot be used from here. */
export async function findBusFaults(host: Host, config: Pick<Config, "bus">): Promise<Fault[]> {
  if (!config.bus) return [];
  try {
    const bus = await peekPostgresBus({ url: readBusUrl(host, config.bus), schema: "ancalagon_probe" });
    await bus.schemaState().finally(() => bus.close());
    return [];
  } catch (error) {
    if (!(error instanceof BusError || error instanceof UsageError)) throw error;
    return [{ key: "bus.url_env", message: error.message }];
  }
}

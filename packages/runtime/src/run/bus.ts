import { randomUUID } from "node:crypto";
import { BusError, openPostgresBus, peekPostgresBus, type StoredBus } from "@ancalagon/bus";
import { UsageError, type Config, type Fault } from "@ancalagon/config";
import { BusAddress, readJson, runFiles, writeJson } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Host } from "../host.ts";
import { refuseSharedBus } from "./place.ts";

/** Where in Postgres the run in `dir` has its bus. Undefined when that is the SQLite file in its folder. */
export function busAddressOf({ fs }: Pick<Host, "fs">, dir: PurePath): BusAddress | undefined {
  const path = runFiles(dir).busAddress;
  return fs.stat(path).kind === "missing" ? undefined : readJson(fs, path, BusAddress);
}

/** Gives a run a schema of its own, if its config names a database and it has none yet. */
export function placeBus(host: Host, dir: PurePath, { bus }: Config): void {
  if (!bus || busAddressOf(host, dir)) return;
  writeJson(host.fs, runFiles(dir).busAddress, { ...bus, schema: `ancalagon_${randomUUID().replaceAll("-", "")}` });
}

/** The URL in the variable that `[bus]` names. */
export function busUrl({ env }: Pick<Host, "env">, { url_env }: Pick<BusAddress, "url_env">): string {
  const url = env[url_env]?.trim() ?? "";
  if (/^postgres(ql)?:\/\//.test(url)) return url;
  throw new UsageError(`Set ${url_env} to the URL of the bus's database, such as postgres://user:password@host/name`);
}

export async function openBusOf(host: Host, dir: PurePath): Promise<StoredBus> {
  refuseSharedBus(host, dir);
  const address = busAddressOf(host, dir);
  if (!address) return host.openBus(runFiles(dir).bus, host.clock);
  return openPostgresBus({ ...address, url: busUrl(host, address) }, host.clock);
}

export async function peekBusOf(host: Host, dir: PurePath): Promise<StoredBus> {
  refuseSharedBus(host, dir);
  const address = busAddressOf(host, dir);
  return address ? peekPostgresBus({ ...address, url: busUrl(host, address) }) : host.peekBus(runFiles(dir).bus);
}

/** For a bus with no tables. If the run has tasks, its real bus is elsewhere or lost, and it must not begin afresh. */
export function refuseIfMislaid(host: Host, dir: PurePath): void {
  if (host.fs.stat(runFiles(dir).task("")).kind === "missing") return;
  const address = busAddressOf(host, dir);
  throw new UsageError(
    address
      ? `The database in ${address.url_env} has no schema ${address.schema}, which is this run's bus. Set it to the database that the run started with.`
      : `${runFiles(dir).bus.text} is missing or empty, though the run has tasks. Restore it from a copy, or start a new run.`,
  );
}

/** Why the database that a config names cannot be used from here. */
export async function busFaults({ host, config }: { host: Host; config: Pick<Config, "bus"> }): Promise<Fault[]> {
  if (!config.bus) return [];
  try {
    const bus = await peekPostgresBus({ url: busUrl(host, config.bus), schema: "ancalagon_probe" });
    await bus.vintage().finally(() => bus.close());
    return [];
  } catch (error) {
    if (error instanceof BusError || error instanceof UsageError)
      return [{ key: "bus.url_env", message: error.message }];
    throw error;
  }
}

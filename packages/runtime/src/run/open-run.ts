import type { StoredBus } from "@ancalagon/bus";
import { UsageError } from "@ancalagon/config";
import { OLDEST_FORMAT, runFiles, type Bus } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { chooseRun, type RunChoice } from "./choose-run.ts";
import { commandFor } from "../commands.ts";
import type { Host } from "../host.ts";
import { withLock } from "./lock.ts";
import { openBusOf, peekBusOf, refuseIfMislaid } from "./bus.ts";
import { formatOf, readStoredConfig, tooNew, tooOld, type StoredConfig } from "./stored-config.ts";

/** A run's folder, open. */
export interface Run {
  readonly host: Host;
  readonly dir: PurePath;
  readonly stored: StoredConfig;
  readonly bus: Bus;
}

/** Lends `use` the bus of the run in `dir`, whatever the state of its schema. */
export async function withBus<T>(
  host: Host,
  dir: PurePath,
  use: (bus: StoredBus) => Promise<T>,
  open = openBusOf,
): Promise<T> {
  const bus = await open(host, dir);
  try {
    return await use(bus);
  } finally {
    await bus.close();
  }
}

/** Refuses a bus that this version cannot use as it is. False when it has no tables yet. */
export async function hasTables(host: Host, dir: PurePath, bus: StoredBus): Promise<boolean> {
  const vintage = await bus.vintage();
  if (vintage === "newer") throw tooNew(dir, "has a bus with migrations that this version does not know");
  if (vintage === "older") throw tooOld(dir);
  if (vintage === "empty") refuseIfMislaid(host, dir);
  return vintage === "current";
}

/** Lends `use` a run, to steer. A supervisor may be at work on it meanwhile. */
export async function withRun<T>(
  host: Host,
  choice: RunChoice,
  use: (run: Run) => Promise<T>,
  open = openBusOf,
): Promise<T> {
  const dir = chooseRun(host, choice);
  const stored = readStoredConfig(host.fs, dir);
  const unstarted = new UsageError(`This run has not started yet. Start it with:\n  ${commandFor(dir, "run")}`);
  if (host.fs.stat(runFiles(dir).task("")).kind === "missing") throw unstarted;
  const lend = async (bus: StoredBus) => {
    if (!(await hasTables(host, dir, bus))) throw unstarted;
    return use({ host, dir, stored, bus });
  };
  return withBus(host, dir, lend, open);
}

/** As `withRun`, but with the bus as it is at this moment, and with nothing in the run's folder made or changed. */
export function lookAtRun<T>(host: Host, choice: RunChoice, use: (run: Run) => Promise<T>): Promise<T> {
  return withRun(host, choice, use, peekBusOf);
}

/** Brings a run's folder up to this version's format, and gives the names of the steps that it took. */
export async function migrateRun(host: Host, dir: PurePath): Promise<readonly string[]> {
  const format = formatOf(host.fs, dir);
  if (format < OLDEST_FORMAT)
    throw new UsageError(`${dir.text} claims format ${format}, which no release has written.`);
  return withBus(host, dir, async (bus) => {
    const isCurrent = (await bus.vintage()) !== "older" && (await hasTables(host, dir, bus));
    return isCurrent ? [] : withLock(dir, () => bus.migrate());
  });
}

import { openBus, peekBus } from "@ancalagon/bus";
import type { AddOnTables } from "@ancalagon/config";
import { SYSTEM_CLOCK } from "@ancalagon/contracts";
import { DISK } from "@ancalagon/fs";
import { subprocessSpawner } from "@ancalagon/spawner";
import type { Host } from "./contexts.ts";

/** Returns a host with the real disk, clock and environment, wherever `parts` has no other. */
export function createHost(parts: Pick<Host, "workerCommand" | "provider"> & Partial<Host>): Host {
  return {
    fs: DISK,
    clock: SYSTEM_CLOCK,
    env: { ...process.env },
    openBus,
    peekBus,
    spawner: subprocessSpawner,
    addOns: [],
    ...parts,
  };
}

/** Returns the config tables of all the host's add-ons. */
export function collectTables({ addOns }: Pick<Host, "addOns">): AddOnTables {
  return Object.fromEntries(addOns.flatMap(({ tables = {} }) => Object.entries(tables)));
}

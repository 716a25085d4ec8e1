import { openBus, peekBus, type StoredBus } from "@ancalagon/bus";
import type { Config, Modules } from "@ancalagon/config";
import { SYSTEM_CLOCK, type Clock, type SpawnerFactory, type Spec, type TaskState } from "@ancalagon/contracts";
import { DISK, type FileSystem, type PurePath } from "@ancalagon/fs";
import type { Network } from "@ancalagon/llm";
import type { RunDefinition } from "@ancalagon/profiles";
import { subprocessSpawner } from "@ancalagon/spawner";
import type { Tool } from "@ancalagon/tools";
import type { Run } from "./run/open-run.ts";

/** The machine and the installation that a run is on. `@ancalagon/worker` exports the usual one. */
export interface Host extends Network {
  readonly fs: FileSystem;
  readonly clock: Clock;
  readonly openBus: (path: PurePath, clock: Clock) => StoredBus;
  /** For a config that names no spawner. */
  readonly spawner: SpawnerFactory;
  /** Opens a bus for looking only, and changes nothing beside it. It need not show what happens afterwards. */
  readonly peekBus: (path: PurePath) => StoredBus;
  /** Starts a worker process, given a task's folder and an agent's number as two more words, or a `HandOff` on its input. */
  readonly workerCommand: readonly string[];
  /** The URL of a module whose package.json maps `#provided/*` to the packages that users need not install. */
  readonly provider: string;
  readonly addOns: readonly AddOn[];
}

/** Tools that live in a package of their own, which is loaded only when a role names one. */
export interface AddOn {
  /** The tools that it has under this config. A name that ends in "*" stands for all that start so. */
  tools(config: Config): readonly string[];
  /** What it throws is reported as a fault of the role. */
  load(name: string, setting: Setting, role: Spec["role"]): Promise<Tool>;
  /** The function of a role whose `run` exports no `defineRun`, or that holds a program, if this add-on knows its kind. */
  run?(exported: unknown, setting: Setting, role: Spec["role"]): Promise<RunDefinition<unknown, unknown> | undefined>;
}

/** A config in its place, ready to have its references loaded. */
export interface Setting {
  readonly host: Host;
  readonly config: Config;
  /** The config's folder, where its paths start. */
  readonly base: PurePath;
  readonly modules: Modules;
  /** The attempt that it is for. Absent in a check. */
  readonly attempt?: { readonly run: Run; readonly task: TaskState };
  /** Has `release` called when the check or the attempt is over. */
  defer(release: () => Promise<void>): void;
}

/** A host with the real disk, clock and environment, wherever `parts` has no other. */
export function hostWith(parts: Pick<Host, "workerCommand" | "provider"> & Partial<Host>): Host {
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

// The three contexts, and the add-ons that work in them. They refer to each other, so they are declared together.
import type { StoredBus } from "@ancalagon/bus";
import type { AddOnTables, Config, Fault, Modules } from "@ancalagon/config";
import type { Bus, Clock, NamedRoleConfig, SpawnerFactory, TaskState, Views } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import type { Network } from "@ancalagon/llm";
import type { RunDefinition } from "@ancalagon/profiles";
import type { RunFolder, Secrets, StoredFile, TaskFolder } from "@ancalagon/store";
import type { Tool } from "@ancalagon/tools";
import type { GapRules } from "./run/state/answer-basis.ts";
import type { StoredConfig } from "./run/stored-config.ts";

/** The machine and the installation that a run is on. `@ancalagon/worker` exports the usual one. */
export interface Host extends Network {
  readonly fs: FileSystem;
  readonly clock: Clock;
  readonly openBus: (path: PurePath, clock: Clock, fs: FileSystem) => StoredBus;
  /** Opens a bus only to read it, and changes no file. It need not show what happens afterwards. */
  readonly peekBus: (path: PurePath) => StoredBus;
  /** Makes the spawner of a config that names none. */
  readonly spawner: SpawnerFactory;
  /** Starts a worker process, given a task's folder and an agent's number as two more words, or a `HandOff` on its input. */
  readonly workerCommand: readonly string[];
  /** The URL of a module whose package.json maps `#provided/*` to the packages that users need not install. */
  readonly provider: string;
  readonly addOns: readonly AddOn[];
}

/**
 * A config and the modules that it names. A module is loaded only when it is asked for, so to open a project runs none
 * of a user's code. Whoever loads roles or a spawner holds the project with `await using`.
 */
export interface Project extends AsyncDisposable {
  readonly host: Host;
  /** Whatever `faults` speaks of has been left out of this. */
  readonly config: Config;
  readonly faults: readonly Fault[];
  /** The config's folder, where its paths start. */
  readonly base: PurePath;
  /** The name of the config's file in `base`, if it has one. */
  readonly file?: string;
  /** What messages call the config. */
  readonly source: string;
  /** The values that are masked in all that a task stores or sends to a model. */
  readonly secrets: Secrets;
  readonly modules: Modules;
  /** Has `release` called when the project is disposed of. */
  defer(release: () => Promise<void>): void;
}

/** A run that is open: its stored config as a project, its folder and its bus. */
export interface Run extends AsyncDisposable {
  readonly host: Host;
  readonly project: Project;
  /** This masks the project's secrets in all that is written through it. */
  readonly folder: RunFolder;
  readonly stored: StoredConfig;
  readonly bus: Bus;
}

/** A task and its run, as one of the task's attempts sees them. */
export interface AttemptContext {
  readonly run: Run;
  readonly task: TaskState;
}

/** The role that is being loaded. There is no `attempt` in a check or a replay. */
export interface RoleContext {
  readonly project: Project;
  readonly role: NamedRoleConfig;
  readonly attempt?: AttemptContext;
}

export interface ViewChoices {
  /** If this is set, each view is made again. */
  readonly fresh?: boolean;
  /** Returns why the commands that the config names for its own formats may not be run, if they may not. */
  readonly findVeto?: () => string | undefined;
}

/** What a package adds to the core. Every run loads this declaration, so it imports the rest of its package on demand. */
export interface AddOn {
  readonly tables?: AddOnTables;
  /** Returns the variables whose values must be masked. */
  listSecretVariables?(config: Config): readonly string[];
  readonly tools?: {
    /** Returns the names of its tools under this config. A name that ends in "*" stands for all that start so. */
    list(this: void, config: Config): readonly string[];
    /** What this throws is reported as a fault of the role. */
    load(name: string, context: RoleContext): Promise<Tool>;
  };
  /** Returns the views that a project's tools can read, and the files of `code` that make them, which no tool may change. */
  openViews?(
    project: Pick<Project, "host" | "config" | "base">,
    options: ViewChoices,
  ): { views: Views; code: PurePath[] };
  /** Returns the function of a role that holds a program, or whose `run` exports no `defineRun`, if it knows that kind. */
  loadRun?(exported: unknown, context: RoleContext): Promise<RunDefinition<unknown, unknown> | undefined>;
  /** Declares the files that it keeps in a task's folder, so that a fork or a replay can rewind them. */
  declareFiles?(folder: TaskFolder): readonly StoredFile[];
  /** Returns the ids of a task's children whose answers it has discarded. A replay leaves those out. */
  listDiscarded?(folder: TaskFolder): readonly string[];
  /** Returns its rules for what the answers of a run leave out. `tasks` is as for `makeGapFinder`. */
  makeGapRules?(run: Run, tasks: readonly TaskState[]): GapRules;
}

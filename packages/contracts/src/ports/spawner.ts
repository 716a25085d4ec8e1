import * as v from "valibot";
import { Ordinal } from "../contract.ts";

/** Starts attempts and knows whether they still run. An attempt reports by writing `outcome-<agent>.json` in `taskDir`. */
export interface Spawner<Handle = unknown> {
  /** The handle is JSON. It is stored, and may be given to a spawner in a later process. */
  spawn(taskDir: string, agent: number): Promise<Handle>;
  alive(handle: Handle): Promise<boolean>;
  /** Stops the attempt and whatever it started. Does nothing to one that has ended. */
  kill(handle: Handle): Promise<void>;
  /** Resolves when an attempt that this spawner started ends, which saves waiting for the next poll. */
  exited?(handle: Handle): Promise<void>;
  /** Returns how many milliseconds the attempt has run, or undefined while it waits for a machine. The timeout then goes by this. */
  age?(handle: Handle): Promise<number | undefined>;
  /** Says why an attempt ended with no outcome, if the spawner knows. */
  cause?(handle: Handle): Promise<string | undefined>;
  /** Set when Ancalagon's workers run on other machines. They need the bus in Postgres, and the keys there and not here. */
  readonly isRemote?: boolean;
  /** How many milliseconds one call of a method may take before it counts as a failure. The default is 20 seconds. */
  readonly patienceMs?: number;
  /** Releases what the spawner holds, once the supervisor is done. */
  close?(): Promise<void>;
}

/** The two ways to run Ancalagon's own worker. */
export interface Worker {
  /** Add the task's folder and the agent's number to get a command that runs one attempt. */
  readonly command: readonly string[];
  /** The config's folder, where attempts run and where relative paths in the options start. */
  readonly folder?: string;
  /** How many workers are worth starting ahead of need: with no more words, `command` waits for a `HandOff` on its input. */
  readonly spares?: number;
  /** Runs one attempt in this process. Once `killed` aborts, the attempt writes nothing more. */
  readonly run: (taskDir: string, agent: number, killed: AbortSignal) => Promise<void>;
}

/** What a spare worker is told, as JSON, once there is a task for it. */
export const HandOff = v.object({ taskDir: v.string(), agent: Ordinal, folder: v.string() });
export type HandOff = v.InferOutput<typeof HandOff>;

/** What `[spawner]` names. */
export type SpawnerFactory<Handle = unknown> = (
  options: Readonly<Record<string, unknown>>,
  worker: Worker,
) => Spawner<Handle> | Promise<Spawner<Handle>>;

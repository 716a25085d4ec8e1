import { BusError } from "@ancalagon/bus";
import { UsageError } from "@ancalagon/config";
import { ROOT, type Spawner, type Spec } from "@ancalagon/contracts";
import { guardSpawner, SpawnerError, supervise, type SuperviseOptions } from "@ancalagon/supervisor";
import { formatRunCommand } from "../commands.ts";
import type { Run } from "../contexts.ts";
import { findRole } from "../project/find-entry.ts";
import { nameSpawner } from "../project/spawner.ts";
import { resumeRun } from "../steer/steer.ts";
import { deliverResult } from "./deliver.ts";
import { claimPlace } from "./place.ts";
import { restoreSpending } from "./restore-spending.ts";
import { startTask } from "./start-task.ts";
import { readRunState, type RunState } from "./state/run-state.ts";
import type { StoredConfig } from "./stored-config.ts";
import { watchForRemoval } from "./watch-for-removal.ts";

/** How a program follows a run and stops it. */
export interface RunObserver {
  /** Called once the run has its folder, before anything starts. */
  readonly onStart?: (run: Run) => void | Promise<void>;
  /** Called whenever the supervisor has looked: at least five times a second. */
  readonly onTick?: (run: Run) => Promise<void>;
  /** Called when nothing more can happen without a person. If it steers the run and returns true, the run goes on. */
  readonly onRest?: (run: Run, state: RunState) => Promise<boolean>;
  /** Aborting pauses the run. */
  readonly signal?: AbortSignal;
  /** Aborting pauses it without waiting for attempts to stop by themselves. */
  readonly kill?: AbortSignal;
  /** Keeps the supervisor up when there is nothing to do, until a signal aborts or the run is cancelled. */
  readonly serves?: boolean;
}

const DAY_MS = 86_400_000;

function makeRootSpec({ config, brief, reuse }: StoredConfig): Spec {
  if (reuse?.root) return reuse.root;
  const role = findRole(config, brief.role);
  if (!role) throw new UsageError(`The run's stored config has no role ${brief.role}.`);
  return { goal: brief.goal, input: brief.input, role };
}

/** Without its spawner a supervisor cannot tell which attempts live, so it stops and leaves them for the next. */
function explainFailure({ folder }: Run, error: unknown): never {
  if (!(error instanceof SpawnerError)) throw error;
  if (error.cause instanceof BusError) throw error.cause;
  error.message += `. Every worker is left as it is. Mend that, then go on:\n  ${formatRunCommand(folder, "run")}`;
  throw error;
}

/** Supervises a run until nothing more can happen without a person, and returns where it stands. The caller holds its lock. */
export async function superviseRun(run: Run, spawner: Spawner, observer: RunObserver): Promise<RunState> {
  const { host, project, folder, bus, stored } = run;
  const { limits, dispatcher } = stored.config;
  const inherited = await claimPlace(run);
  await restoreSpending(run);
  await observer.onStart?.(run);
  // This is asked of every start, so that one which died half-way is finished by the next.
  await startTask(run, makeRootSpec(stored), { kind: "root" });
  const isInPlace = watchForRemoval(host.fs, [folder.paths.lock, folder.task(ROOT).spec.path]);
  const interrupts = [observer.signal, observer.kill].filter((signal) => signal !== undefined);
  const options: SuperviseOptions = {
    bus,
    spawner: guardSpawner(spawner, nameSpawner(stored.config), AbortSignal.any(interrupts)),
    inherited,
    fs: host.fs,
    clock: host.clock,
    runDir: folder.dir,
    maxConcurrent: limits.max_concurrent_agents,
    timeoutMs: limits.agent_timeout_s * 1000,
    base: project.base,
    dispatching: {
      capacity: dispatcher.enabled ? dispatcher.capacity : 0,
      retentionMs: dispatcher.retention_days * DAY_MS,
      deliver: (task, mayRepeat) => deliverResult(run, task, mayRepeat),
    },
    serves: observer.serves,
    signal: observer.signal,
    kill: observer.kill,
    onTick: async () => observer.onTick?.(run),
    beforeTick() {
      if (isInPlace()) return;
      throw new UsageError(
        `${folder.dir.text} or its ${folder.paths.lock.name} was moved or deleted, so this supervisor has stopped.`,
      );
    },
  };
  // Typing `run` is the operator's decision on the root. A crashed child is left to its parent.
  async function goOn(): Promise<void> {
    await resumeRun(run);
    await bus.enqueue(ROOT, ["crashed", "timed_out"], { source: "operator", summary: "the run was continued" });
  }
  for (let isFirst = true; ; isFirst = false) {
    await supervise({ ...options, onRecovered: isFirst ? goOn : undefined }).catch((error: unknown) =>
      explainFailure(run, error),
    );
    const state = await readRunState(run);
    if (!(await observer.onRest?.(run, state))) return state;
  }
}

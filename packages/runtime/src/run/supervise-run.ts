import { BusError } from "@ancalagon/bus";
import { UsageError } from "@ancalagon/config";
import { ROOT, runFiles, taskFiles, type Spawner, type Spec } from "@ancalagon/contracts";
import { guardSpawner, SpawnerError, supervise } from "@ancalagon/supervisor";
import { commandFor } from "../commands.ts";
import { createTask } from "./start-task.ts";
import { deliver } from "./deliver.ts";
import { claimPlace } from "./place.ts";
import { reportOf, type Report } from "./state/run-state.ts";
import type { Run } from "./open-run.ts";
import { entryOf } from "../project/project.ts";
import { nameSpawner } from "../project/spawner.ts";
import { resumeRun } from "../steer/steer.ts";
import { witness } from "./watch-for-removal.ts";

/** How a program follows a run and stops it. */
export interface Watcher {
  /** Called once the run has its folder, before anything starts. */
  readonly onStart?: (run: Run) => void | Promise<void>;
  /** Called whenever the supervisor has looked: at least five times a second. */
  readonly onTick?: (run: Run) => Promise<void>;
  /** Aborting pauses the run. */
  readonly signal?: AbortSignal;
  /** Aborting pauses it without waiting for attempts to stop by themselves. */
  readonly kill?: AbortSignal;
  /** Keeps the supervisor up when there is nothing to do, until a signal aborts or the run is cancelled. */
  readonly serves?: boolean;
}

function rootSpec({ config, brief, reuse }: Run["stored"]): Spec {
  if (reuse?.root) return reuse.root;
  const role = entryOf(config.roles, brief.role);
  if (!role) throw new UsageError(`The run's stored config has no role ${brief.role}.`);
  return { goal: brief.goal, input: brief.input, role: { name: brief.role, ...role } };
}

const DAY_MS = 86_400_000;

/** Adds the root, unless it is there: a start that died half-way is finished by the next. */
async function ensureRoot(run: Run): Promise<void> {
  const spec = rootSpec(run.stored);
  const cause = { source: "operator", summary: "the run was started" } as const;
  await createTask(run, { name: ROOT, parent: undefined, awaited: true }, spec, cause);
}

/** Without its spawner a supervisor cannot tell which attempts live, so it stops and leaves them for the next. */
function explainFailure({ dir }: Run, error: unknown): never {
  if (!(error instanceof SpawnerError)) throw error;
  if (error.cause instanceof BusError) throw error.cause;
  error.message += `. Every attempt is left as it is. Mend that, then go on:\n  ${commandFor(dir, "run")}`;
  throw error;
}

/** Supervises a run until nothing more can happen without a person. The caller holds its lock. */
export async function superviseRun(run: Run, spawner: Spawner, watcher: Watcher): Promise<Report> {
  const { host, bus, stored } = run;
  const { limits, dispatcher } = stored.config;
  const inherited = await claimPlace(run);
  await watcher.onStart?.(run);
  await ensureRoot(run);
  const files = runFiles(run.dir);
  const isInPlace = witness(host.fs, [files.lock, taskFiles(files.task(ROOT)).spec]);
  const interrupts = [watcher.signal, watcher.kill].filter((signal) => signal !== undefined);
  await supervise({
    bus,
    spawner: guardSpawner(spawner, nameSpawner(stored.config), AbortSignal.any(interrupts)),
    inherited,
    fs: host.fs,
    clock: host.clock,
    runDir: run.dir,
    maxConcurrent: limits.max_concurrent_agents,
    timeoutMs: limits.agent_timeout_s * 1000,
    base: run.dir.join(stored.base.path),
    dispatching: {
      capacity: dispatcher.enabled ? dispatcher.capacity : 0,
      retentionMs: dispatcher.retention_days * DAY_MS,
      deliver: (task, mayRepeat) => deliver(run, task, mayRepeat),
    },
    serves: watcher.serves,
    signal: watcher.signal,
    kill: watcher.kill,
    onTick: async () => watcher.onTick?.(run),
    beforeTick() {
      if (isInPlace()) return;
      throw new UsageError(
        `${run.dir.text} or its ${files.lock.name} was moved or deleted, so this supervisor has stopped.`,
      );
    },
    // Typing `run` is the operator's decision on the root. A crashed child is left to its parent.
    async onRecovered() {
      await resumeRun(run);
      await bus.enqueue(ROOT, ["crashed", "timed_out"], { source: "operator", summary: "the run was continued" });
    },
  }).catch((error: unknown) => explainFailure(run, error));
  return reportOf(run);
}

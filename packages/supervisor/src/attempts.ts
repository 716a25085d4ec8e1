import {
  runFiles,
  type Bus,
  type Clock,
  type Spawner,
  type Status,
  type TaskState,
  type Wake,
} from "@ancalagon/contracts";
import { messageOf, type FileSystem, type PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import { doubtOf, readTimeout, remainsOf, wakeOf } from "./outcome.ts";
import { SpawnerError } from "./spawner-calls.ts";

/** What a supervisor works through. */
export interface Ports {
  readonly bus: Bus;
  readonly spawner: Spawner;
  readonly fs: FileSystem;
  readonly clock: Clock;
  readonly runDir: PurePath;
}

/** An attempt that is being watched. */
export interface Live {
  readonly task: TaskState;
  /** What had happened when it started. */
  readonly before: Wake;
}

export function watched({ fs, runDir }: Ports, task: TaskState): Live {
  const notes = openRunFolder(fs, runDir).task(task.name).notes.count();
  return { task, before: { until: "any", news_through: task.event, notes } };
}

/** How an attempt ended that left no outcome. */
export interface Verdict {
  readonly status: Status;
  readonly summary: string;
}

export function timedOutAfter(seconds: number): Verdict {
  return { status: "timed_out", summary: `it was killed after ${seconds} s (limits.agent_timeout_s)` };
}

/** What came of starting an attempt. "ended": it could not start, or was cancelled meanwhile. "stalled" leaves it claimed. */
export type Launch =
  | { readonly kind: "live"; readonly live: Live }
  | { readonly kind: "ended" }
  | { readonly kind: "stalled"; readonly summary: string };

/** Starts a claimed attempt. */
export async function launch(ports: Ports, task: TaskState): Promise<Launch> {
  const { bus, spawner, runDir } = ports;
  const { before } = watched(ports, task);
  let handle: unknown;
  try {
    handle = await spawner.spawn(runFiles(runDir).task(task.name).text, task.agent);
  } catch (error) {
    if (error instanceof SpawnerError && error.isLate) return { kind: "stalled", summary: error.message };
    await bus.record(task.agent, "crashed", {
      source: "supervisor",
      summary: `it could not be started: ${messageOf(error)}`,
    });
    return { kind: "ended" };
  }
  const change = await bus.record(task.agent, "running", { source: "supervisor", summary: "", handle });
  if (change.kind === "done") return { kind: "live", live: { task: change.task, before } };
  await spawner.kill(handle);
  return { kind: "ended" };
}

/** Why an attempt left no outcome, as its worker or its spawner tells it. Failing both, it is `why`. */
async function findVerdict({ spawner, fs, runDir }: Ports, task: TaskState, why: string): Promise<Verdict> {
  const seconds = readTimeout(fs, runFiles(runDir).task(task.name), task.agent);
  if (seconds !== undefined) return timedOutAfter(seconds);
  const cause = await spawner.cause?.(task.handle).catch((error: unknown) => `${why}. ${messageOf(error)}`);
  return { status: "crashed", summary: cause ?? why };
}

/** Records the end of an attempt. An outcome that it managed to write always counts; failing that, `otherwise` does. */
export async function recordEnd(ports: Ports, { task, before }: Live, otherwise?: Verdict): Promise<void> {
  const { bus, fs, runDir } = ports;
  const dir = runFiles(runDir).task(task.name);
  const remains = remainsOf(fs, dir, task.agent);
  if (remains.kind === "outcome") {
    const { ending } = remains;
    await bus.record(task.agent, ending.kind, {
      source: "worker",
      summary: ending.summary,
      wake: wakeOf(ending, before),
    });
  } else {
    const { status, summary } = otherwise ?? (await findVerdict(ports, task, remains.why));
    await bus.record(task.agent, status, { source: "supervisor", summary: summary + doubtOf(fs, dir) });
  }
}

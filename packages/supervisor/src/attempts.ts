import {
  runFiles,
  taskFiles,
  type Bus,
  type Clock,
  type Spawner,
  type Status,
  type TaskState,
  type Wake,
} from "@ancalagon/contracts";
import { messageOf, type FileSystem, type PurePath } from "@ancalagon/fs";
import { doubtOf, remainsOf, wakeOf } from "./outcome.ts";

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
  const notes = fs.list(taskFiles(runFiles(runDir).task(task.name)).notes).filter(({ name }) => name.endsWith(".json"));
  return { task, before: { until: "any", news_through: task.event, notes: notes.length } };
}

/** Starts a claimed attempt. Gives nothing when it could not start, or was cancelled meanwhile. */
export async function launch(ports: Ports, task: TaskState): Promise<Live | undefined> {
  const { bus, spawner, runDir } = ports;
  const { before } = watched(ports, task);
  let handle: unknown;
  try {
    handle = await spawner.spawn(runFiles(runDir).task(task.name).text, task.agent);
  } catch (error) {
    await bus.record(task.agent, "crashed", {
      source: "supervisor",
      summary: `it could not be started: ${messageOf(error)}`,
    });
    return undefined;
  }
  const change = await bus.record(task.agent, "running", { source: "supervisor", summary: "", handle });
  if (change.kind === "done") return { task: change.task, before };
  await spawner.kill(handle);
  return undefined;
}

/**
 * Kills what is left of an attempt and records its end. An outcome that it managed to write always counts; failing
 * that, it gets the status in `otherwise`.
 */
export async function bury(
  ports: Ports,
  { task, before }: Live,
  otherwise?: { status: Status; summary: string },
): Promise<void> {
  const { bus, spawner, fs, runDir } = ports;
  await spawner.kill(task.handle);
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
    await bus.record(task.agent, otherwise?.status ?? "crashed", {
      source: "supervisor",
      summary: (otherwise?.summary ?? (await spawner.cause?.(task.handle)) ?? remains.why) + doubtOf(fs, dir),
    });
  }
}

import {
  DamagedFile,
  Ending,
  Status,
  toOneLine,
  Wake,
  type Bus,
  type Clock,
  type Spawner,
  type TaskState,
} from "@ancalagon/contracts";
import { errorMessage, PurePath, type FileSystem } from "@ancalagon/fs";
import { openRunFolder, type TaskFolder } from "@ancalagon/store";
import { SpawnerError } from "./spawner-calls.ts";

/** A supervisor works through these. */
export interface SupervisorPorts {
  readonly bus: Bus;
  readonly spawner: Spawner;
  readonly fs: FileSystem;
  readonly clock: Clock;
  readonly runDir: PurePath;
}

/** An attempt that the supervisor is watching. */
export interface LiveAttempt {
  readonly task: TaskState;
  readonly folder: TaskFolder;
  /** If the attempt idles without saying what it has seen, it is taken to have seen what happened before it started. */
  readonly defaultWake: Wake;
}

export function trackAttempt({ fs, runDir }: SupervisorPorts, task: TaskState): LiveAttempt {
  const folder = openRunFolder(fs, runDir).task(task.name);
  return { task, folder, defaultWake: { until: "any", news_through: task.event, notes: folder.notes.count() } };
}

/** How an attempt ended that left no outcome. */
export interface AbnormalEnd {
  readonly status: Status;
  readonly summary: string;
}

export function describeTimeout(seconds: number): AbnormalEnd {
  return { status: "timed_out", summary: `it was killed after ${seconds} s (limits.agent_timeout_s)` };
}

/** An attempt has "ended" if it could not start, or was cancelled meanwhile. One that "stalled" is still claimed. */
type LaunchResult =
  | { readonly kind: "live"; readonly live: LiveAttempt }
  | { readonly kind: "ended" }
  | { readonly kind: "stalled"; readonly summary: string };

/** Starts a claimed attempt. */
export async function launchAttempt(ports: SupervisorPorts, task: TaskState): Promise<LaunchResult> {
  const { bus, spawner } = ports;
  const live = trackAttempt(ports, task);
  let handle: unknown;
  try {
    handle = await spawner.spawn(live.folder.dir.text, task.agent);
  } catch (error) {
    if (error instanceof SpawnerError && error.isLate) return { kind: "stalled", summary: error.message };
    const summary = `it could not be started: ${errorMessage(error)}`;
    await bus.record(task.agent, "crashed", { source: "supervisor", summary });
    return { kind: "ended" };
  }
  const change = await bus.record(task.agent, "running", { source: "supervisor", summary: "", handle });
  if (change.kind === "done") return { kind: "live", live: { ...live, task: change.task } };
  await spawner.kill(handle);
  return { kind: "ended" };
}

/** What an attempt that has ended left behind. */
type OutcomeFile = { readonly kind: "read"; readonly ending: Ending } | { readonly kind: "none"; readonly why: string };

/** Reads an attempt's outcome, and sets aside one that cannot be read. */
function takeOutcome({ task, folder }: LiveAttempt): OutcomeFile {
  const file = folder.outcome(task.agent);
  if (!file.exists()) return { kind: "none", why: "its process ended without an outcome" };
  const parsed = file.parse();
  if (parsed.kind === "valid") return { kind: "read", ending: parsed.value };
  folder.setOutcomeAside(task.agent);
  return { kind: "none", why: `its outcome could not be read (${parsed.faults.join("; ")})` };
}

/** Returns why an attempt left no outcome, as its worker or its spawner tells it. Failing both, the reason is `why`. */
async function explainEnd(spawner: Spawner, { task, folder }: LiveAttempt, why: string): Promise<AbnormalEnd> {
  const seconds = folder.findTimeout(task.agent);
  if (seconds !== undefined) return describeTimeout(seconds);
  const cause = await spawner.cause?.(task.handle).catch((error: unknown) => `${why}. ${errorMessage(error)}`);
  return { status: "crashed", summary: cause ?? why };
}

/** Returns a warning of the unsafe call that an attempt had just begun, so that its parent does not have it done afresh. */
function warnOfOpenEffect(folder: TaskFolder): string {
  try {
    const last = folder.ledger.read().at(-1);
    if (last?.kind !== "intent") return "";
    const call = `${last.tool} ${toOneLine(JSON.stringify(last.arguments))}`;
    return `. It had begun ${call}, which may have taken effect. A retry will not repeat that, but a new task might`;
  } catch (error) {
    // A retry meets the same damage and fails with its name, while the rest of the run goes on.
    if (error instanceof DamagedFile) return "";
    throw error;
  }
}

/** Records the end of an attempt. An outcome that it managed to write always counts; failing that, `otherwise` does. */
export async function finishAttempt(ports: SupervisorPorts, live: LiveAttempt, otherwise?: AbnormalEnd): Promise<void> {
  const { bus, spawner } = ports;
  const outcome = takeOutcome(live);
  if (outcome.kind === "read") {
    const { ending } = outcome;
    const wake = ending.kind === "idling" ? (ending.wake ?? live.defaultWake) : undefined;
    await bus.record(live.task.agent, ending.kind, { source: "worker", summary: ending.summary, wake });
  } else {
    const end = otherwise ?? (await explainEnd(spawner, live, outcome.why));
    const summary = end.summary + warnOfOpenEffect(live.folder);
    await bus.record(live.task.agent, end.status, { source: "supervisor", summary });
  }
}

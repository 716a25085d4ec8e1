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

/** Records that an attempt has started. Returns nothing if it was cancelled meanwhile, and is therefore killed. */
async function admit({ bus, spawner }: SupervisorPorts, live: LiveAttempt, handle: unknown) {
  const change = await bus.record(live.task.agent, "running", { source: "supervisor", summary: "", handle });
  if (change.kind === "done") return { ...live, task: change.task };
  await spawner.kill(handle);
  return undefined;
}

/** Waits for all of `work`, so that none is left running behind a failure, and then throws the first failure. */
export async function finishAll(work: readonly Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) if (result.status === "rejected") throw result.reason;
}

/** Starts claimed attempts in order, and calls `watch` for each that runs. None waits for the record of the one before it. */
export async function launchAttempts(
  ports: SupervisorPorts,
  claimed: readonly TaskState[],
  watch: (live: LiveAttempt) => void,
): Promise<void> {
  const { bus, spawner } = ports;
  const records: Promise<unknown>[] = [];
  function keep(record: Promise<unknown>): void {
    // Its failure is thrown at the end, and must not count as unhandled until then.
    record.catch(() => undefined);
    records.push(record);
  }
  for (const [index, task] of claimed.entries()) {
    const live = trackAttempt(ports, task);
    try {
      const handle = await spawner.spawn(live.folder.dir.text, task.agent);
      keep(admit(ports, live, handle).then((running) => running && watch(running)));
    } catch (error) {
      if (error instanceof SpawnerError && error.isLate) {
        // A spawner that hangs would hang on each task in the queue. A pause loses none of them.
        const cause = { source: "supervisor", summary: error.message } as const;
        for (const { agent } of claimed.slice(index)) keep(bus.record(agent, "paused", cause));
        break;
      }
      const summary = `it could not be started: ${errorMessage(error)}`;
      keep(bus.record(task.agent, "crashed", { source: "supervisor", summary }));
    }
  }
  await finishAll(records);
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
    // Our own workers leave the folder's entry to this sync, and another program may have synced nothing.
    await ports.fs.sync([live.folder.dir, live.folder.paths.outcome(live.task.agent)]);
    const wake = ending.kind === "idling" ? (ending.wake ?? live.defaultWake) : undefined;
    await bus.record(live.task.agent, ending.kind, { source: "worker", summary: ending.summary, wake });
  } else {
    const end = otherwise ?? (await explainEnd(spawner, live, outcome.why));
    const summary = end.summary + warnOfOpenEffect(live.folder);
    await bus.record(live.task.agent, end.status, { source: "supervisor", summary });
  }
}

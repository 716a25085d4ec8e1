import { ANSWERED, isAmong } from "@ancalagon/contracts";
import { overlayOn, type Overlay } from "@ancalagon/fs";
import { recordedModel } from "@ancalagon/llm";
import { findGoalOrigin, type AttemptLog, type Host, type Run } from "@ancalagon/runtime";
import { runAttempt, type Role } from "@ancalagon/session";
import { openRunFolder } from "@ancalagon/store";
import type { Boundary } from "@ancalagon/tools";
import { describeCut, rewindTask } from "../task-cut.ts";
import { ReplayChecker } from "./replay-checker.ts";
import { childrenAsTheyEnded, childrenAsTheyWere, recordedBus } from "./recorded-children.ts";
import { withRecordedEffects } from "./recorded-effects.ts";
import { findSpan, type TaskRecord } from "./task-record.ts";

/** What the replays of all a run's tasks share. */
export interface ReplayContext {
  /** The run, with the project that it is replayed under. */
  readonly run: Run;
  readonly boundary: Boundary;
  readonly isOwnWork: (path: string) => boolean;
}

/** Shows the task's folder as the attempt found it. */
function rewindTo(host: Host, fs: Overlay, record: TaskRecord, attempt: AttemptLog): void {
  const { folder, messages } = record;
  const cut = describeCut({
    purpose: "replay",
    moment: attempt.queued.ts,
    messages,
    kept: findSpan(record, attempt).start,
    attempts: record.attempts.filter(({ agent }) => agent < attempt.agent),
    childEvents: record.childEvents.filter(({ id }) => id < attempt.queued.id),
  });
  rewindTask(host, folder, { fs, dir: folder.dir }, cut);
}

/** A function runs from the top each time, so only the attempts in which it came to an end are worth running. */
function isWorthRunning(record: TaskRecord, role: Role, attempt: AttemptLog): boolean {
  if (role.supply.kind === "function") return isAmong([...ANSWERED, "failed"], attempt.ended?.status ?? "running");
  const { start, end } = findSpan(record, attempt);
  return end > start;
}

async function replayAttempt(
  context: ReplayContext,
  checker: ReplayChecker,
  role: Role,
  attempt: AttemptLog,
): Promise<void> {
  const { run, boundary } = context;
  const { record } = checker;
  const { task, spec } = record;
  const { host, folder } = run;
  const fs = checker.watchedFs();
  const attemptContext = {
    run: { ...run, host: { ...host, fs }, folder: openRunFolder(fs, folder.dir, folder.secrets) },
    task,
  };

  const refused = record.accesses.filter(({ kind, agent }) => kind === "written" && agent === attempt.agent);
  const written = new Set(refused.map(({ path }) => fs.realPath(boundary.base.join(path)).text));
  const ending = await runAttempt({
    task: task.name,
    agent: attempt.agent,
    origin: findGoalOrigin(task),
    goal: spec.goal,
    input: spec.input,
    dir: record.folder.dir,
    role: withRecordedEffects(role, checker),
    model: recordedModel(host.fs, folder.dir),
    // Files have been edited or copied since, so only the record knows which of them an agent had written by then.
    boundary: { ...boundary, began: Number.MAX_SAFE_INTEGER },
    fs: {
      ...fs,
      stat: (path) => ({ ...fs.stat(path), ...(written.has(path.text) && { ctimeMs: Infinity }) }),
    },
    clock: host.clock,
    signal: checker.signal,
    bus: recordedBus(attemptContext, (contrast) => checker.differ(contrast)),
    children:
      role.supply.kind === "model"
        ? childrenAsTheyWere(attemptContext, record, attempt, () => checker.done)
        : childrenAsTheyEnded(attemptContext, record, attempt),
    letterbox: checker.letterbox(),
    compact: ({ transcript }) => checker.restoreCheckpoints(transcript),
    recorded: record.messages,
    secrets: run.project.secrets,
  });
  checker.finish(ending);
}

/** Runs a task's attempts again, in memory, until one differs. Gives a checker for each that it ran. */
export async function replayTask(
  context: ReplayContext,
  record: TaskRecord,
  role: Role,
): Promise<readonly ReplayChecker[]> {
  const fs = overlayOn(context.run.host.fs);

  const checkers: ReplayChecker[] = [];
  for (const attempt of record.attempts.filter((candidate) => isWorthRunning(record, role, candidate))) {
    const checker = new ReplayChecker(record, attempt, fs, context.isOwnWork);
    checkers.push(checker);
    rewindTo(context.run.host, fs, record, attempt);
    await replayAttempt(context, checker, role, attempt);
    if (checker.difference ?? checker.skipped) break;
  }
  return checkers;
}

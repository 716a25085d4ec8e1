import { ANSWERED, isAmong } from "@ancalagon/contracts";
import { createOverlay } from "@ancalagon/fs";
import { recordedModel } from "@ancalagon/llm";
import type { Role } from "@ancalagon/profiles";
import { findGoalOrigin, type Run } from "@ancalagon/runtime";
import { runAttempt } from "@ancalagon/session";
import { openRunFolder } from "@ancalagon/store";
import type { Boundary } from "@ancalagon/tools";
import { describeCut, rewindTask } from "../task-cut.ts";
import { createRecordedBus, showChildrenToFunction, showChildrenToModel } from "./recorded-children.ts";
import { withRecordedEffects } from "./recorded-effects.ts";
import { ReplayChecker } from "./replay-checker.ts";
import type { RecordedAttempt, TaskRecord } from "./task-record.ts";

/** What the replays of all a run's tasks share. */
interface ReplayContext {
  /** The run, with the project that it is replayed under. */
  readonly run: Run;
  readonly boundary: Boundary;
  readonly mayHaveWritten: (path: string) => boolean;
}

/** Rewinds the task's folder, in memory, to how the attempt found it, and runs the attempt from there. */
async function replayAttempt({ run: source, boundary }: ReplayContext, checker: ReplayChecker, role: Role) {
  const { record, attempt, fs } = checker;
  const { task, spec, folder, messages } = record;
  const { host, project } = source;
  const attempts = record.attempts.filter(({ agent }) => agent < attempt.agent);
  const childEvents = record.childEvents.filter(({ id }) => id < attempt.queued.id);
  const past = { moment: attempt.queued.ts, messages, kept: attempt.start, attempts, childEvents };
  rewindTask(host, folder, { fs, dir: folder.dir }, describeCut({ purpose: "replay", ...past }));

  const run = { ...source, host: { ...host, fs }, folder: openRunFolder(fs, source.folder.dir, source.folder.secrets) };
  const refused = record.accesses.filter(({ kind, agent }) => kind === "written" && agent === attempt.agent);
  const written = new Set(refused.map(({ path }) => fs.realPath(boundary.base.join(path)).text));
  const ending = await runAttempt({
    task: task.name,
    agent: attempt.agent,
    origin: findGoalOrigin(task),
    goal: spec.goal,
    input: spec.input,
    dir: folder.dir,
    role: withRecordedEffects(role, checker),
    model: recordedModel(host.fs, run.folder.dir),
    // Files have been edited or copied since, so only the record knows which of them an agent had written by then.
    boundary: { ...boundary, began: Number.MAX_SAFE_INTEGER },
    fs: { ...fs, stat: (path) => ({ ...fs.stat(path), ...(written.has(path.text) && { ctimeMs: Infinity }) }) },
    clock: host.clock,
    signal: checker.signal,
    bus: createRecordedBus(run, checker),
    children: role.supply.kind === "model" ? showChildrenToModel(run, checker) : showChildrenToFunction(run, checker),
    letterbox: { after: (id) => checker.listNotes(id) },
    compact: ({ transcript }) => checker.restoreCheckpoints(transcript),
    recorded: messages,
    secrets: project.secrets,
  });
  checker.checkEnding(ending);
}

/** Runs a task's attempts again, in memory, until one differs. Returns the checker of each attempt that it ran. */
export async function replayTask(context: ReplayContext, record: TaskRecord, role: Role): Promise<ReplayChecker[]> {
  // A function runs from the top each time, so only the attempts in which it came to an end are worth running.
  const isWorthRunning = ({ ended, start, end }: RecordedAttempt) =>
    role.supply.kind === "function" ? isAmong([...ANSWERED, "failed"], ended?.status ?? "running") : end > start;
  const fs = createOverlay(context.run.host.fs);
  const checkers: ReplayChecker[] = [];
  for (const attempt of record.attempts.filter(isWorthRunning)) {
    const checker = new ReplayChecker(record, attempt, fs, context.mayHaveWritten);
    checkers.push(checker);
    await replayAttempt(context, checker, role);
    if (checker.difference ?? checker.skipped) break;
  }
  return checkers;
}

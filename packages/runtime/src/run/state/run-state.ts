import {
  ANSWERED,
  ASKING,
  formatCount,
  isAmong,
  LIVE,
  RETRYABLE,
  ROOT,
  UNFINISHED,
  type HeldCall,
  type Status,
  type TaskState,
} from "@ancalagon/contracts";
import { countNotesRead } from "@ancalagon/transcript";
import { formatRunCommand } from "../../commands.ts";
import type { Run } from "../../contexts.ts";
import { isInvestigator } from "../../project/investigator.ts";
import { findTask } from "../../steer/find-task.ts";
import { makeGapFinder, type GapFinder } from "./gaps.ts";
import { formatReconfigure, formatRerun, formatUnpause, listNextCommands } from "./next-commands.ts";
import { readHeldCall, readOutcome, type TaskOutcome } from "./outcomes.ts";

/** A task that goes no further without a person, and the commands that would move it. */
export interface Waiting {
  readonly task: string;
  readonly status: Status;
  readonly summary: string;
  /** For a blocked task, the whole call, which the summary may have cut short. */
  readonly call?: HeldCall;
  readonly commands: readonly string[];
}

/** Where a run stands. */
export interface RunState {
  /** The root's outcome, or "paused" when a pause is what holds the root up. */
  readonly outcome: TaskOutcome;
  /** What the answer leaves out, when it is an answer only in part. */
  readonly partial?: string;
  /** The command that asks only what a partial answer is missing. */
  readonly rerun?: string;
  /** The root's latest attempt. */
  readonly agent: number;
  readonly waiting: readonly Waiting[];
  /** The tasks that finished before a note reached them. */
  readonly unread: readonly string[];
}

/** Returns the tasks that have asked a question, are blocked or are paused, and whose results some task still wants. */
export function pickHalted(tasks: readonly TaskState[]): TaskState[] {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  function isWanted(task: TaskState): boolean {
    const parent = byName.get(task.parent ?? "");
    return !parent || (isAmong(UNFINISHED, parent.status) && isWanted(parent));
  }
  return tasks.filter((task) => isAmong([...ASKING, "paused"], task.status) && isWanted(task));
}

/** Returns the idle tasks that an idle one waits for in the end, or else itself. A note to any above them would be in vain. */
function findSleepers(task: TaskState, tasks: readonly TaskState[]): TaskState[] {
  const awaited = tasks.filter((child) => child.parent === task.name && child.awaited && child.status === "idling");
  return awaited.length > 0 ? awaited.flatMap((child) => findSleepers(child, tasks)) : [task];
}

/** Returns the root if it has stopped, or the idle tasks that it waits for if no other task is left to wake them. */
export function pickStuck(root: TaskState, tasks: readonly TaskState[], halted: readonly TaskState[]): TaskState[] {
  if (isAmong(RETRYABLE, root.status)) return [root];
  const isAdrift =
    root.status === "idling" && halted.length === 0 && !tasks.some(({ status }) => isAmong(LIVE, status));
  return isAdrift ? findSleepers(root, tasks) : [];
}

function makeWaiting(run: Run, task: TaskState, isSupervised = false): Waiting {
  const { name, status, summary } = task;
  const commands = listNextCommands(run, task, isSupervised);
  return { task: name, status, summary, call: readHeldCall(run, task), commands };
}

/** Returns the root's entry when it has not paused itself, but a pause of the run or of a task below holds it up. */
async function findRootPause(
  run: Run,
  root: TaskState,
  halted: readonly TaskState[],
  isSupervised: boolean,
): Promise<Waiting | undefined> {
  if (!isAmong([...LIVE, "idling"], root.status)) return undefined;
  const paused = halted.find(({ status, held }) => status === "paused" && !held);
  if (!paused && !(await run.bus.isPaused())) return undefined;
  // The outcome of the task that paused has the cause, and the cause decides the command.
  const outcome: TaskOutcome = paused ? readOutcome(run, paused) : { kind: "paused", summary: "The run was paused." };
  const command = root.held
    ? formatRunCommand(run.folder, "resume", "--task", ROOT)
    : formatUnpause(run, outcome, isSupervised);
  return { task: ROOT, status: "paused", summary: (paused ?? outcome).summary, commands: [command] };
}

/** Returns the dispatched tasks that nothing will move: those that failed, and the queue of a dispatcher that is off. */
function listStalledJobs(run: Run, tasks: readonly TaskState[]): Waiting[] {
  const jobs = tasks.filter(({ dispatched, parent }) => dispatched && parent === undefined);
  const queued = run.stored.config.dispatcher.enabled ? [] : jobs.filter(({ status }) => status === "queued");
  const summary = `the dispatcher is off, so ${formatCount(queued.length, "task")} cannot start; set [dispatcher] enabled = true`;
  const commands = [formatReconfigure(run)];
  return [
    ...jobs.filter(({ status }) => isAmong(RETRYABLE, status)).map((task) => makeWaiting(run, task)),
    ...queued.slice(0, 1).map(({ name, status }) => ({ task: name, status, summary, commands })),
  ];
}

function hasUnreadNotes({ folder }: Run, { name, status }: TaskState): boolean {
  if (!isAmong(ANSWERED, status)) return false;
  const { notes, transcript } = folder.task(name);
  return notes.has(1) && notes.has(countNotesRead(transcript.read()) + 1);
}

/** Reads where a run stands. A caller with a `finder` of its own passes it, so that no task is read twice. */
export async function readRunState(run: Run, isSupervised = false, finder?: GapFinder): Promise<RunState> {
  const [root, tasks] = [await findTask(run, ROOT), await run.bus.tasks()];
  const halted = pickHalted(tasks);
  const pause = await findRootPause(run, root, halted, isSupervised);
  const toWaiting = (task: TaskState) => makeWaiting(run, task, isSupervised);
  const ofRoot = pause ? [pause] : pickStuck(root, tasks, halted).map(toWaiting);
  const gaps = finder ?? makeGapFinder(run, tasks);
  // The built-in investigator has no config to run its traversal again under.
  const hasRerun = !isInvestigator({ ...run.stored.config.roles[root.role], name: root.role }, run.project.file);
  const reusable = hasRerun ? gaps.findReusable(root) : undefined;
  return {
    outcome: pause ? { kind: "paused", summary: pause.summary } : readOutcome(run, root),
    partial: gaps.findCaveat(root),
    rerun: reusable && formatRerun(run, reusable),
    agent: root.agent,
    waiting: [...ofRoot, ...halted.map(toWaiting), ...listStalledJobs(run, tasks)],
    unread: tasks.filter((task) => hasUnreadNotes(run, task)).map((task) => task.name),
  };
}

/** One pause stops many tasks, and one command continues them all. This keeps the first of them. */
export function dedupeWaiting(waiting: readonly Waiting[]): Waiting[] {
  const groups = Map.groupBy(waiting, ({ summary, commands }) => `${summary} ${commands[0]}`);
  return [...groups.values()].flatMap((group) => group.slice(0, 1));
}

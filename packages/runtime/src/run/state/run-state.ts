import {
  ANSWERED,
  ASKING,
  counted,
  GENERATED_ROLE,
  isAmong,
  LIVE,
  RETRYABLE,
  ROOT,
  runFiles,
  WORKING,
  type HeldCall,
  type Status,
  type TaskState,
} from "@ancalagon/contracts";
import { notesRead } from "@ancalagon/session";
import { commandFor, formatCommand, nearby } from "../../commands.ts";
import { findTask } from "../../steer/find-task.ts";
import { heldCallOf, outcomeOf, type TaskOutcome } from "./outcomes.ts";
import { makeGapFinder, type GapFinder } from "./gaps.ts";
import { CONFIG_FILE } from "../../project/read-project.ts";
import type { Run } from "../open-run.ts";
import { openTask } from "../../project/secrets.ts";
import { canAskAgain, type EndedWalk } from "../../walk-gaps.ts";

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
export interface Report {
  /** The root's, or "paused" when a pause is what holds the root up. */
  readonly outcome: TaskOutcome;
  /** What the answer leaves out, when it is an answer only in part. */
  readonly partial?: string;
  /** The command that asks only what a partial traversal is missing. */
  readonly rerun?: string;
  /** The root's latest attempt. */
  readonly agent: number;
  readonly waiting: readonly Waiting[];
  /** Tasks that finished before a note reached them. */
  readonly unread: readonly string[];
}

/** Names the run's config file. A run that had none gets a placeholder, since a file in its folder may be a stranger's. */
function nameConfig({ dir, stored: { base } }: Run): string {
  return base.file === undefined ? "your config file" : nearby(dir.join(base.path, base.file));
}

/** The command that continues a run with what its config file now says. */
function reconfigure(run: Run): string {
  return commandFor(run.dir, "run", "--config", nameConfig(run));
}

/** Returns the command that runs a partial traversal again. Of several generated programs, it must name the one. */
function suggestRerun(run: Run, walk: EndedWalk, tasks: readonly TaskState[]): string {
  const generated = tasks.filter(({ role }) => role === GENERATED_ROLE);
  const isOneOfSeveral = generated.length > 1 && generated.some(({ name }) => name === walk.name);
  const config = nameConfig(run);
  const named = config === CONFIG_FILE ? [] : ["--config", config];
  return formatCommand(
    "run",
    "--reuse",
    nearby(isOneOfSeveral ? runFiles(run.dir).task(walk.name) : run.dir),
    ...named,
  );
}

function unpause(run: Run, task: TaskState, isSupervised: boolean): string {
  if (isSupervised) return commandFor(run.dir, "resume");
  const outcome = outcomeOf(run, task);
  return "cause" in outcome && outcome.cause === "limit" ? reconfigure(run) : commandFor(run.dir, "run");
}

/** The commands that would move a task on, one for each thing that a person might decide. A live supervisor rules `run` out. */
export function commandsFor(run: Run, task: TaskState, isSupervised = false): string[] {
  const command = (name: string, ...words: string[]) => commandFor(run.dir, name, "--task", task.name, ...words);
  const again = commandFor(run.dir, "run");
  const restart = [task.name === ROOT && !isSupervised ? again : command("retry")];
  const commands: Partial<Record<Status, string[]>> = {
    needs_input: [command("answer", "--answer", "your answer")],
    idling: [command("note", "--text", "what to do next")],
    paused: [task.held ? command("resume") : unpause(run, task, isSupervised)],
    failed: [command("retry")],
    crashed: restart,
    timed_out: restart,
  };
  if (task.status !== "blocked") return commands[task.status] ?? [];
  return heldCallOf(run, task)?.why === "approval"
    ? [command("approve"), command("deny", "--reason", "why not")]
    : [command("resolve", "--happened"), command("resolve", "--not-happened")];
}

/** Whether every task above this one is still unfinished, so that moving it on would be of use. */
function isWanted(task: TaskState, byName: ReadonlyMap<string, TaskState>): boolean {
  const parent = byName.get(task.parent ?? "");
  return !parent || (!isAmong([...ANSWERED, "cancelled"], parent.status) && isWanted(parent, byName));
}

function hasUnreadNotes(run: Run, { name, status }: TaskState): boolean {
  if (!isAmong(ANSWERED, status)) return false;
  const { notes, transcript } = openTask(run, name);
  return notes.has(1) && notes.has(notesRead(transcript.read()) + 1);
}

/** The root, as paused when a pause of the run or of a task below is what holds it up. */
async function pausedRoot({ bus }: Run, root: TaskState, held: readonly TaskState[]): Promise<TaskState | undefined> {
  const pause = held.find((task) => task.status === "paused" && !task.held);
  if (!isAmong(WORKING, root.status) || root.status === "paused" || !(pause ?? (await bus.isPaused())))
    return undefined;
  return { ...root, status: "paused", summary: pause?.summary ?? "The run was paused." };
}

/** The idle tasks that an idle one is waiting for in the end, or else itself. A note to any above them would be in vain. */
function sleepersUnder(task: TaskState, tasks: readonly TaskState[]): TaskState[] {
  const awaited = tasks.filter((child) => child.parent === task.name && child.awaited && child.status === "idling");
  return awaited.length > 0 ? awaited.flatMap((child) => sleepersUnder(child, tasks)) : [task];
}

/** The dispatched tasks that nothing will move: those that failed, and the queue of a dispatcher that is off. */
function stalledJobs(run: Run, tasks: readonly TaskState[]): Waiting[] {
  const jobs = tasks.filter(({ dispatched, parent }) => dispatched && parent === undefined);
  const queued = run.stored.config.dispatcher.enabled ? [] : jobs.filter(({ status }) => status === "queued");
  const summary = `the dispatcher is off, so ${counted(queued.length, "task")} cannot start; set [dispatcher] enabled = true`;
  const commands = [reconfigure(run)];
  return [
    ...jobs.filter(({ status }) => isAmong(RETRYABLE, status)).map((task) => waitingOf(run, task)),
    ...queued.slice(0, 1).map(({ name, status }) => ({ task: name, status, summary, commands })),
  ];
}

function waitingOf(run: Run, task: TaskState, isSupervised = false): Waiting {
  const { name, status, summary } = task;
  return { task: name, status, summary, call: heldCallOf(run, task), commands: commandsFor(run, task, isSupervised) };
}

/** Reads where a run stands. A caller with a `finder` of its own passes it, so that no task is read twice. */
export async function reportOf(run: Run, isSupervised = false, finder?: GapFinder): Promise<Report> {
  const [root, tasks] = [await findTask(run, ROOT), await run.bus.tasks()];
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const held = tasks.filter((task) => isAmong([...ASKING, "paused"], task.status) && isWanted(task, byName));
  const paused = await pausedRoot(run, root, held);
  const pausing = held.find((task) => task.status === "paused" && !task.held);
  const isAdrift = root.status === "idling" && held.length === 0 && !tasks.some(({ status }) => isAmong(LIVE, status));
  const stuck = paused
    ? []
    : isAdrift
      ? sleepersUnder(root, tasks)
      : [root].filter(({ status }) => isAmong(RETRYABLE, status));
  const gaps = finder ?? makeGapFinder(run, tasks);
  const partialWalk = gaps.findPartialWalks(root).find((walk) => canAskAgain(run, walk));
  return {
    outcome: paused ? { kind: "paused", summary: paused.summary } : outcomeOf(run, root),
    partial: gaps.findCaveat(root),
    rerun: partialWalk && suggestRerun(run, partialWalk, tasks),
    agent: root.agent,
    waiting: [
      ...(paused
        ? [
            {
              ...waitingOf(run, paused, isSupervised),
              commands: commandsFor(run, paused.held ? paused : (pausing ?? paused), isSupervised),
            },
          ]
        : []),
      ...[...stuck, ...held].map((task) => waitingOf(run, task, isSupervised)),
      ...stalledJobs(run, tasks),
    ],
    unread: tasks.filter((task) => hasUnreadNotes(run, task)).map((task) => task.name),
  };
}

/** One pause stops many tasks, and one command continues them all. This keeps the first of them. */
export function distinctWaiting(waiting: readonly Waiting[]): Waiting[] {
  const groups = Map.groupBy(waiting, ({ summary, commands }) => `${summary} ${commands[0]}`);
  return [...groups.values()].flatMap((group) => group.slice(0, 1));
}

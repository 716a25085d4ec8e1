import type { Usage } from "../stored/message.ts";
import type { Wake } from "../stored/outcome.ts";
import type { Status } from "../stored/status.ts";

/** Who caused an event. */
export type Actor = "operator" | "parent" | "worker" | "supervisor";

/** A task and its latest attempt. */
export interface TaskState {
  readonly id: number;
  readonly name: string;
  readonly parent: string | undefined;
  readonly role: string;
  readonly depth: number;
  /** False for a detached child, which never holds up its parent. */
  readonly awaited: boolean;
  /** True for a task that was dispatched, which has no parent, and for its reviews. */
  readonly dispatched: boolean;
  /** The task that dispatched it, unless the operator did. */
  readonly sender: string | undefined;
  readonly archived: boolean;
  /** The operator has paused this one task, and the rest of the run goes on. */
  readonly held: boolean;
  readonly agent: number;
  readonly status: Status;
  readonly summary: string;
  /** The id and time of the event that set `status`. */
  readonly event: number;
  readonly since: string;
  /** The key under which the latest attempt was first collected. */
  readonly collectedBy: string | undefined;
  /** The spawner's handle on the latest attempt, if it started. */
  readonly handle: unknown;
  readonly wake: Wake | undefined;
}

export interface AgentEvent {
  readonly id: number;
  readonly agent: number;
  readonly task: string;
  readonly parent: string | undefined;
  readonly ts: string;
  readonly status: Status | "collected";
  readonly source: Actor;
  readonly summary: string;
  /** The key of the change that it was part of. */
  readonly key: string | undefined;
}

/** The most dispatched tasks that may be unfinished at once. The bus throws a `Refusal` for one more. */
export const MOST_DISPATCHED = 2000;

/** The summary of an attempt that ended because its task is held. */
export const HELD = "The operator paused this task.";

/** Why a change is made. A second change with the same `key` is the same one asked for again, and does nothing. */
export interface Cause {
  readonly source: Actor;
  readonly summary: string;
  readonly key?: string;
  /** Writes the files that the change rests on. It runs only if the change is legal, with all other changes held off. */
  readonly prepare?: () => void;
}

/** `task` is as the change left it, or as the refusal found it. */
export interface Change {
  readonly kind: "done" | "refused";
  readonly task: TaskState;
}

export type NewTask = Pick<TaskState, "name" | "parent" | "role" | "awaited"> &
  Partial<Pick<TaskState, "dispatched" | "sender">>;

/** Which tasks are meant. What is left out does not matter. */
export type TaskFilter = Partial<Pick<TaskState, "parent" | "dispatched" | "archived">> & {
  readonly statuses?: readonly Status[];
};

/** What a task's children mean for it, given the last event it was told of. */
export interface ChildSummary {
  /** An awaited child will go on by itself. */
  readonly working: boolean;
  /** A child has settled since, and is uncollected. */
  readonly news: boolean;
  /** A child that is news is also asking or blocked. */
  readonly urgent: boolean;
}

export interface CallTotals {
  readonly calls: number;
  readonly tokens: number;
  readonly cost: number;
}

/** A model call is known by the attempt that made it and the `seq` that its reply gets. */
export interface CallId {
  readonly agent: number;
  readonly seq: number;
}

/** What the calls of one attempt to one model came to. */
export interface Spending extends CallTotals {
  readonly task: string;
  readonly agent: number;
  readonly model: string;
  /** These are the parts of `tokens`, where `input` includes `cached`. */
  readonly input: number;
  readonly output: number;
  readonly cached: number;
  /** How many of the calls had their tokens estimated, and how many were answered by a model with no price. */
  readonly estimated: number;
  readonly unpriced: number;
}

/** A line of progress for the person watching. */
export interface Activity {
  readonly id: number;
  readonly task: string;
  readonly text: string;
}

/** The shared state of one run. Each method is atomic, and event ids rise in commit order. */
export interface Bus {
  /** Adds a task and queues its first attempt. Refused when the name is taken or its parent or sender is cancelled. */
  create(task: NewTask, cause: Cause): Promise<Change>;
  /** Queues another attempt, if the task's status is among `from` and no attempt is live. */
  enqueue(name: string, from: readonly Status[], cause: Cause): Promise<Change>;
  /** Runs `write` with all other changes held off, if `event` is still the task's latest. Returns false if not. */
  whileUnchanged(task: Pick<TaskState, "name" | "event">, write: () => void): Promise<boolean>;
  /** Runs `write` with all other changes held off. */
  exclusively(write: () => void): Promise<void>;
  /** Takes up to `count` queued attempts, oldest first, of which at most `dispatched` are of dispatched tasks. */
  claim(count: number, dispatched?: number): Promise<readonly TaskState[]>;
  /** Moves an attempt on. Refused when `status` may not follow its present one. */
  record(agent: number, status: Status, details: Cause & { handle?: unknown; wake?: Wake }): Promise<Change>;
  /** Marks settled attempts as collected, once. */
  collect(agents: readonly number[], key: string): Promise<void>;
  /** Ends a task, all below it and all that they dispatched, where the status is among `from`. Returns those that it ended. */
  cancel(name: string, from: readonly Status[], cause: Cause, only?: TaskFilter): Promise<readonly TaskState[]>;
  /** Marks the dispatched tasks that answered or were cancelled before this time, and whose results were passed on. */
  archive(before: string): Promise<void>;

  task(name: string): Promise<TaskState | undefined>;
  /** Lists tasks, oldest first. */
  tasks(filter?: TaskFilter): Promise<readonly TaskState[]>;
  /** Says whether an attempt may go on: it is "held" if its task is paused, and "paused" if the run is. */
  checkAttempt(name: string, agent: number): Promise<"running" | "held" | "paused" | "ended">;
  /** Sums up a task's children, of which the task has been told up to the event `newsThrough`. */
  summariseChildren(parent: string, newsThrough: number): Promise<ChildSummary>;
  eventsAfter(id: number): Promise<readonly AgentEvent[]>;
  /** Returns the latest ids, from which to follow events and activity. */
  cursors(): Promise<{ readonly event: number; readonly activity: number }>;

  /** Pauses or resumes the run. An attempt that ends as paused after the pause was lifted is queued again. */
  setPaused(paused: boolean): Promise<void>;
  isPaused(): Promise<boolean>;
  /** Pauses or resumes one task. While it is held, each attempt that is queued for it ends as paused at once. */
  setHeld(name: string, held: boolean): Promise<void>;

  /** Counts a call before it is made, unless `objection` has one to the totals so far, which is then returned. */
  openCall(
    call: CallId,
    model: string,
    objection: (totals: CallTotals) => string | undefined,
  ): Promise<string | undefined>;
  /** Records what an open call has used so far. A later estimate, or the usage that closes the call, replaces it. */
  estimateCall(call: CallId, usage: Usage, cost: number | undefined): Promise<void>;
  /** Settles an open call, as failed if it has no usage or its reply `isLost`. A call that was answered stays as it is. */
  closeCall(call: CallId, usage: Usage | undefined, cost: number | undefined, isLost?: boolean): Promise<void>;
  /** Counts a call whose reply was saved, unless it is counted already. A loss of power can take the latest calls off the bus. */
  restoreCall(call: CallId, model: string, usage: Usage, cost: number | undefined): Promise<void>;
  /** Returns whether `model` has answered another agent since `call` was first opened. */
  hasAnsweredOthers(call: CallId, model: string): Promise<boolean>;
  totals(): Promise<CallTotals>;
  spending(): Promise<readonly Spending[]>;

  /** Adds lines of progress for the person watching. */
  report(agent: number, ...lines: readonly string[]): Promise<void>;
  activityAfter(id: number): Promise<readonly Activity[]>;

  close(): Promise<void>;
}

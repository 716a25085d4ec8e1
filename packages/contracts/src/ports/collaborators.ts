import type { Usage } from "../stored/message.ts";
import type { Wake } from "../stored/outcome.ts";
import type { Status } from "../stored/status.ts";
import type { Collected } from "../stored/step.ts";
import type { Note, Spec } from "../stored/task.ts";
import type { CallId } from "./bus.ts";

/** A tool will not do what it was asked. The message is for the model, and says what to do instead. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

/** This goes by the error's name, because the error may come from another copy of this package. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

/** A path was refused because nothing is there. */
export class MissingPath extends Refusal {}

/** A tool would not do something because a rule forbids it, such as to read outside the roots. */
export class Forbidden extends Refusal {}

/** A child, as its parent may know it. */
export interface Child {
  /** The `task_id` that the parent gave it. */
  readonly task: string;
  readonly status: Status;
  readonly summary: string;
  readonly awaited: boolean;
  readonly collected: boolean;
  /** The bus event that set `status`. */
  readonly event: number;
}

export interface Delegation {
  readonly task_id: string;
  readonly goal: string;
  readonly input?: unknown;
}

/** Work for the dispatcher. One `key` runs once in a run. */
export interface DispatchedJob {
  readonly key: string;
  readonly goal: string;
  readonly input?: unknown;
}

/** What an agent may know of its own children. */
export interface Children {
  list(): Promise<readonly Child[]>;
  /** Throws a `Refusal` when there is no such child. */
  find(task: string): Promise<Child>;
  /** Takes one settled child's result, or every uncollected one. The same `key` takes the same ones again. */
  collect(task: string | undefined, key: string): Promise<readonly Collected[]>;
}

/** What an agent may ask of the bus. Each method throws a `Refusal`, and does nothing more for a `key` it has seen. */
export interface AgentBus {
  delegate(role: string, delegation: Delegation, key: string): Promise<void>;
  answer(task: string, answer: string, key: string): Promise<void>;
  retry(task: string, key: string): Promise<void>;
  cancel(task: string, key: string): Promise<void>;
  /** Starts a detached child to review this agent's answer. */
  review(role: string, review: Delegation & Pick<Spec, "reasoning">, key: string): Promise<void>;
  /** Resolves once the job is on disk, to what the model is told. */
  dispatch(role: string, job: DispatchedJob, key: string): Promise<string>;
  /** Starts or stops watching a path, as the workspace shows it. */
  watch(path: string, isWatched: boolean, key: string): void;
  /** Runs `change` while no other agent of the run is in one, so that two edits of a file do not undo each other. */
  exclusively(change: () => string): Promise<string>;
  /** Refuses when nothing could ever wake this agent, if it slept until `wake`. */
  requireWaker(wake?: Wake): Promise<void>;
}

/** Notes that wait for a task's next turn. */
export interface Letterbox {
  after(id: number): readonly Note[];
}

/** Counts model calls against the run-wide limits. */
export interface Meter {
  /** Resolves to the reason when the call may not be made. */
  open(call: CallId): Promise<string | undefined>;
  /** A call that got no reply has no `usage`, or `isLost` with what it used before it broke off. Closing twice counts once. */
  close(call: CallId, usage: Usage | undefined, isLost?: boolean): Promise<void>;
  /** Records what an open call has used so far. */
  estimate?(call: CallId, usage: Usage): Promise<void>;
  /** Returns whether the model has answered another agent since this call was first opened. */
  hasAnsweredOthers?(call: CallId): Promise<boolean>;
}

function alone(): never {
  throw new Refusal(
    "This agent runs alone, with no supervisor: it has no tasks to start or wait for. Do the work yourself.",
  );
}

/** The bus of an agent with no supervisor, which refuses to delegate or idle and says why. */
export const NO_BUS: AgentBus = {
  delegate: alone,
  answer: alone,
  retry: alone,
  cancel: alone,
  review: alone,
  dispatch: alone,
  watch: alone,
  exclusively: (change) => Promise.resolve().then(change),
  requireWaker: alone,
};

/** The children of an agent that can delegate nothing. */
export const NO_CHILDREN: Children = { list: () => Promise.resolve([]), find: alone, collect: alone };

/** A letterbox in which no note ever arrives. */
export const NO_LETTERBOX: Letterbox = { after: () => [] };

/** A meter under which no run-wide limit applies. */
export const UNMETERED: Meter = { open: () => Promise.resolve(undefined), close: () => Promise.resolve() };

import type { AgentBus, Children, Contract, Ending, Round } from "@ancalagon/contracts";
import type { Workspace } from "../workspace/workspace.ts";

/**
 * An effect says what running a tool does to the world. "none" changes nothing, and "repeatable" comes to the same if
 * it is done twice. "unsafe" must never be done twice, so the session records the intent before it runs the tool.
 */
export type Effect = "none" | "repeatable" | "unsafe";

/**
 * A target is the one thing that a tool changes. A replay and a role's function go by it.
 *
 * - "whole file", "file or new file" and "existing file" change the file that its `path` names, and say how much of that
 *   file must be there already.
 * - "child" gives the child that its `task` names another attempt, or ends it. "new child" starts one.
 */
export type ToolTarget = "whole file" | "file or new file" | "existing file" | "child" | "new child";

/** A tool gets this beside its arguments, and a hook beside the value that it judges. */
export interface ToolContext {
  /** This is the task's name. Its goal and its checked input follow. */
  readonly task: string;
  readonly goal: string;
  readonly input: unknown;
  /** This names the tool that is being called. */
  readonly tool: string;
  /** A call keeps this id in every attempt, and no other call has it. */
  readonly callId: string;
  /** This is an idempotency key. It is `callId`, unless the model is making an interrupted call again. */
  readonly effectId: string;
  readonly workspace: Workspace;
  /** These are the files that the task has read, in any attempt, as `workspace` shows their paths. */
  readonly read: readonly string[];
  /** The signal aborts when the attempt is asked to stop. */
  readonly signal: AbortSignal;
  readonly bus: AgentBus;
  readonly children: Children;
  /** The model has been told of the bus's events up to this one. */
  readonly newsThrough: number;
  /** These are the task's finished rounds, if its role has a fitness function. */
  readonly rounds: readonly Round[];
}

export interface Tool<Args = unknown> {
  readonly name: string;
  readonly description: string;
  readonly input: Contract<Args>;
  readonly effect: Effect;
  /** Returns a string, or a value to show as JSON. The model is shown what it throws as a failure. */
  run(args: Args, ctx: ToolContext): unknown;
  /** The harness's own tools set this, and run again after a crash. A "free" one costs no tool call. */
  readonly harness?: "free" | "charged";
  /** A tool that has an effect and does not declare this may have changed anything under the write roots. */
  readonly changes?: ToolTarget;
  /** Returns the first and the last line of a file that this part of the tool's output shows. */
  findLines?(this: void, shown: string): [number, number] | undefined;
  /** The model is given this advice when the output was too long to show whole. */
  readonly whenCut?: string;
  /** Says why a model's call must wait for a person's approval, if it must. It does not throw for a call that would fail. */
  askFirst?(args: Args, ctx: ToolContext): Promise<string | undefined>;
  /** Says why this machine cannot run the tool, and the remedy. A role that names the tool is then refused. */
  fault?(): string | undefined;
}

/** One of the harness's tools returns this when its call ends the attempt. */
export class Finish {
  readonly text: string;
  readonly ending: Ending;

  constructor(text: string, ending: Ending) {
    this.text = text;
    this.ending = ending;
  }
}

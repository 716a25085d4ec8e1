import {
  contractOf,
  isContractLike,
  isRecord,
  type AgentBus,
  type Children,
  type Contract,
  type ContractLike,
  type Ending,
  type Round,
} from "@ancalagon/contracts";
import type { Workspace } from "../workspace/workspace.ts";

/**
 * What running a tool does to the world. "none" changes nothing; "repeatable" comes to the same if done twice;
 * "unsafe" must never be done twice, so its intent is recorded first.
 */
export type Effect = "none" | "repeatable" | "unsafe";

/**
 * The one thing that a tool changes, for a replay and a function to go by.
 *
 * - "whole file", "file or new file" and "existing file" change the file that its `path` names, and say how much of that
 *   file must be there already.
 * - "child" gives the child that its `task` names another attempt, or ends it. "new child" starts one.
 */
export type ToolTarget = "whole file" | "file or new file" | "existing file" | "child" | "new child";

/** What a tool or a hook is given beside its value. */
export interface ToolContext {
  /** The task's name, goal and checked input. */
  readonly task: string;
  readonly goal: string;
  readonly input: unknown;
  /** The tool being called. */
  readonly tool: string;
  /** The same for this call in every attempt, and for no other call. */
  readonly callId: string;
  /** An idempotency key: `callId`, or that of the interrupted call which the model is making again. */
  readonly effectId: string;
  readonly workspace: Workspace;
  /** The files that this task has read, in any attempt, as `workspace` shows their paths. */
  readonly read: readonly string[];
  /** Aborts when the attempt is asked to stop. */
  readonly signal: AbortSignal;
  readonly bus: AgentBus;
  readonly children: Children;
  /** The last bus event that the model has been told of. */
  readonly newsThrough: number;
  /** The task's finished rounds, if its role has a fitness function. */
  readonly rounds: readonly Round[];
}

export interface Tool<Args = unknown> {
  readonly name: string;
  readonly description: string;
  readonly input: Contract<Args>;
  readonly effect: Effect;
  /** Gives a string, or anything else that will be shown as JSON. What it throws is shown to the model as a failure. */
  run(args: Args, ctx: ToolContext): unknown;
  /** Set on the harness's own tools, which are idempotent and so run again after a crash. "free" ones cost no tool call. */
  readonly harness?: "free" | "charged";
  /** A tool that has an effect and does not declare this may have changed anything under the write roots. */
  readonly changes?: ToolTarget;
  /** Returns the first and the last line of a file that this part of the tool's output shows. */
  findLines?(this: void, shown: string): [number, number] | undefined;
  /** Advice for the model when the output was too long to show whole. */
  readonly whenCut?: string;
  /** Why this machine cannot run the tool, with the remedy. A role that names it is then refused. */
  fault?(): string | undefined;
}

export interface ToolDefinition<Args> extends Pick<Tool, "name" | "description" | "changes" | "findLines" | "whenCut"> {
  readonly input: ContractLike<Args>;
  /** "unsafe" unless it says otherwise. */
  readonly effect?: Effect;
  run(this: void, args: Args, ctx: ToolContext): unknown;
}

/** A tool whose arguments are checked against `input` before `run` sees them. */
export function defineTool<Args>(definition: ToolDefinition<Args>): Tool<Args> {
  const fault = toolFault(definition);
  if (fault !== undefined) throw new TypeError(`defineTool: ${fault}`);
  const { name, description, input, effect = "unsafe", changes, findLines, whenCut, run } = definition;
  return { name, description, input: contractOf(input), effect, changes, findLines, whenCut, run };
}

/** What keeps `value` from being a tool's definition, if anything. */
export function toolFault(value: unknown): string | undefined {
  if (!isRecord(value)) return "expected an object, as defineTool({ name, description, input, run }) gives";
  const needs: readonly (readonly [boolean, string])[] = [
    [
      typeof value.name === "string" && /^[\w-]{1,64}$/.test(value.name),
      "name must be 1 to 64 letters, digits, _ or -",
    ],
    [typeof value.description === "string", "description must be a string"],
    [isContractLike(value.input), "input must be a valibot schema, and not an async one"],
    [
      [undefined, "none", "repeatable", "unsafe"].some((effect) => effect === value.effect),
      'effect must be "none", "repeatable" or "unsafe"',
    ],
    [typeof value.run === "function", "run must be a function"],
  ];
  return needs.find(([isMet]) => !isMet)?.[1];
}

/** Checked by shape, because it may come from another copy of this package. */
export function isToolDefinition(value: unknown): value is ToolDefinition<unknown> {
  return toolFault(value) === undefined;
}

/** What one of the harness's tools gives when its call ends the attempt. */
export class Finish {
  readonly text: string;
  readonly ending: Ending;

  constructor(text: string, ending: Ending) {
    this.text = text;
    this.ending = ending;
  }
}

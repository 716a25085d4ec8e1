import {
  contractOf,
  isContractLike,
  isRecord,
  type Child,
  type Collected,
  type Contract,
  type ContractLike,
  type Delegation,
} from "@ancalagon/contracts";
import type { Workspace } from "@ancalagon/tools";

/**
 * What a deterministic role's function can do. Waiting ends the process; when there is news, the function runs again
 * from the top. No effect happens twice, and whatever it had read or collected before an effect is given again as it was.
 */
export interface RunContext {
  readonly task: string;
  readonly goal: string;
  readonly workspace: Workspace;
  readonly signal: AbortSignal;
  /** Starts a child, through the role's `delegate_<role>` tool and its hooks. */
  delegate(role: string, delegation: Delegation): Promise<void>;
  /** Returns once all children have settled, or with `until: "any"`, once there is one to collect. */
  idle(options?: { readonly until?: "any" | "all" }): Promise<void>;
  /** One child's result, waiting for it if need be. */
  collect(task: string): Promise<Collected>;
  /** The results of all children that have settled, in the order they were started. */
  collect(): Promise<readonly Collected[]>;
  /** As they are now, on every run. */
  children(): Promise<readonly Child[]>;
  /** Calls one of the role's tools and gives its output. Throws if the call fails or is refused. */
  call(tool: string, args: unknown): Promise<string>;
}

export interface RunDefinition<Input, Answer> {
  readonly input: ContractLike<Input>;
  readonly answer: ContractLike<Answer>;
  run(this: void, input: Input, ctx: RunContext): NoInfer<Answer> | Promise<NoInfer<Answer>>;
}

/** A function with its contracts. */
export interface Run<Input = unknown, Answer = unknown> extends RunDefinition<Input, Answer> {
  readonly input: Contract<Input>;
  readonly answer: Contract<Answer>;
}

/** The function of a `Deterministic` role. The role takes its contracts from here. */
export function defineRun<Input, Answer>(definition: RunDefinition<Input, Answer>): Run<Input, Answer> {
  if (!isRunDefinition(definition))
    throw new TypeError("defineRun needs valibot schemas input and answer, and a function run");
  return { input: contractOf(definition.input), answer: contractOf(definition.answer), run: definition.run };
}

/** Checked by shape, because it may come from another copy of this package. */
export function isRunDefinition(value: unknown): value is RunDefinition<unknown, unknown> {
  return (
    isRecord(value) && isContractLike(value.input) && isContractLike(value.answer) && typeof value.run === "function"
  );
}

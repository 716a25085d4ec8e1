import {
  isContractLike,
  isRecord,
  Judgement,
  Receipt,
  toContract,
  type Child,
  type Collected,
  type Contract,
  type ContractLike,
  type Delegation,
} from "@ancalagon/contracts";
import type { ToolContext, Workspace } from "@ancalagon/tools";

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
  /** Returns one child's result, waiting for it if need be. */
  collect(task: string): Promise<Collected>;
  /** Returns the results of all children that have settled, in the order they were started. */
  collect(): Promise<readonly Collected[]>;
  /** Returns the children as they are now. Unlike the rest, this is read afresh on every run of the function. */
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
export interface RoleFunction<Input = unknown, Answer = unknown> extends RunDefinition<Input, Answer> {
  readonly input: Contract<Input>;
  readonly answer: Contract<Answer>;
}

/** Defines the function of a `Deterministic` role. The role takes its contracts from here. */
export function defineRun<Input, Answer>(definition: RunDefinition<Input, Answer>): RoleFunction<Input, Answer> {
  if (!isRunDefinition(definition))
    throw new TypeError("defineRun needs the schemas input and answer, and a function run");
  return { input: toContract(definition.input), answer: toContract(definition.answer), run: definition.run };
}

/** Checks by shape, because the value may come from another copy of this package. */
export function isRunDefinition(value: unknown): value is RunDefinition<unknown, unknown> {
  return (
    isRecord(value) && isContractLike(value.input) && isContractLike(value.answer) && typeof value.run === "function"
  );
}

/** The round that has just ended. Only an experiment's has a receipt. */
export interface EndedRound {
  readonly number: number;
  readonly receipt?: Receipt;
}

/** What a fitness function may look at. `rounds` are the earlier ones, with what it made of them. */
export type FitnessContext = Pick<ToolContext, "task" | "goal" | "input" | "workspace" | "signal" | "rounds">;

/** Measures a round and decides what follows. After a crash, it may be asked about the same round again. */
export type Fitness = (round: EndedRound, ctx: FitnessContext) => Judgement | Promise<Judgement>;

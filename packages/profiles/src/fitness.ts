import type { Judgement, Receipt } from "@ancalagon/contracts";
import type { ToolContext } from "@ancalagon/tools";

/** The round that has just ended. Only an experiment's has a receipt. */
export interface EndedRound {
  readonly number: number;
  readonly receipt?: Receipt;
}

/** What a fitness function may look at. `rounds` are the earlier ones, with what it made of them. */
export type FitnessContext = Pick<ToolContext, "task" | "goal" | "input" | "workspace" | "signal" | "rounds">;

/** Measures a round and decides what follows. A crash may have it asked twice of one round. */
export type Fitness = (round: EndedRound, ctx: FitnessContext) => Judgement | Promise<Judgement>;

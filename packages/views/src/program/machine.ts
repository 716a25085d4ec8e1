import type { Image } from "./image.ts";

/** "stop" is a return or a trap, and "bad" is bytes that are no instruction. */
export type Flow = "call" | "jump" | "branch" | "stop" | "padding" | "bad" | "other";

export interface Instruction {
  readonly address: bigint;
  readonly size: number;
  /** This is its mnemonic and its operands. */
  readonly text: string;
  readonly flow: Flow;
  /** A call, a jump or a branch goes here, if it is a direct one. */
  readonly target: bigint | undefined;
}

/** An instruction names this address. `isRead` is true if it takes what lies there, and false if it takes the address. */
export interface Mention {
  readonly address: bigint;
  readonly isRead: boolean;
}

/** This is what differs between instruction sets. Its patterns are for an instruction's text. */
export interface Machine {
  classify(text: string): Flow;
  /** Returns a function that is given one function's instructions in order, and finds what each mentions. */
  trackMentions(image: Image): (instruction: Instruction) => Mention | undefined;
  /** Such an instruction may come before the jump, in code that only passes a call on to an import. */
  readonly stubPart: RegExp;
  /** A function often starts with this, and gives back its stack with that. */
  readonly prologue: RegExp;
  readonly epilogue: RegExp;
  /** This sets the first argument of a call. */
  readonly firstArgument: RegExp;
}

/** Returns the flow of the first pattern that matches. */
export function classifyBy(patterns: readonly (readonly [RegExp, Flow])[]): Machine["classify"] {
  return (text) => patterns.find(([pattern]) => pattern.test(text))?.[1] ?? "other";
}

/** Reads a number as the disassembler writes it. */
export const parseNumber = (text = "0") => (text.startsWith("-") ? -BigInt(text.slice(1)) : BigInt(text));

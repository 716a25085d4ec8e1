import {
  A_SCHEMA,
  isContractLike,
  isRecord,
  toContract,
  type ContractLike,
  type JsonSchema,
} from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import type { Graph, GraphSymbol } from "@ancalagon/graph/query";
import { toJsonSchema } from "@valibot/to-json-schema";
import type { FileCalls } from "./file-calls.ts";
import { MOST_SHARING, type AskExtras, type Selection, type TraversalContracts } from "./protocol.ts";

/** A walk gets this for each ask. */
export type AskReply<Answer = unknown> =
  | { readonly kind: "answered"; readonly answer: Answer }
  | { readonly kind: "unanswered"; readonly reason: string };

/** These are one function, or all those of a cycle, with the reply for each function that they call and that was asked about. */
export interface BottomUpGroup<Answer = unknown> {
  readonly symbols: readonly GraphSymbol[];
  readonly callees: readonly { readonly symbol: GraphSymbol; readonly reply: AskReply<Answer> }[];
}

export interface BottomUpReply<Answer = unknown> {
  readonly symbols: readonly GraphSymbol[];
  readonly reply: AskReply<Answer>;
}

/** This half of a touch point says what a model is given. */
interface TouchpointQuestion<Input> {
  readonly input: ContractLike<Input>;
  readonly instructions: string;
  /** Names the lines or bytes that the model is shown. If their text changes, the ask is made again. */
  show?(this: void, input: NoInfer<Input>): readonly Selection[];
  /** Up to so many small asks of one round go to a model together. Each is still reused by itself. */
  readonly share?: number;
}

/** A walk may ask a model only at these places, which it calls by name. */
type Touchpoints<Inputs, Answers> = { readonly [Name in keyof Inputs]: TouchpointQuestion<Inputs[Name]> } & {
  readonly [Name in keyof Answers]: { readonly answer: ContractLike<Answers[Name]> };
};

/** A walk can do these things and no others. */
export interface Walk<Inputs = Record<string, unknown>, Answers = Record<string, unknown>> extends FileCalls {
  /** Asks one question. Those asked before any is awaited go out together, and identical ones are asked once. */
  ask<Name extends keyof Inputs & keyof Answers & string>(
    this: void,
    touchpoint: Name,
    input: Inputs[Name],
    extras?: AskExtras,
  ): Promise<AskReply<Answers[Name]>>;
  /** Asks many questions together. The replies are in the order of the inputs. */
  askAll<Name extends keyof Inputs & keyof Answers & string>(
    this: void,
    touchpoint: Name,
    inputs: readonly Inputs[Name][],
  ): Promise<AskReply<Answers[Name]>[]>;
  /**
   * Asks about each function of a graph after all that it calls, and about the functions of a cycle together. `makeInput` is
   * given the replies for a group's callees, and returns undefined to ask nothing about that group.
   */
  askBottomUp<Name extends keyof Inputs & keyof Answers & string>(
    this: void,
    touchpoint: Name,
    graph: Pick<Graph, "symbols" | "references">,
    makeInput: (group: BottomUpGroup<Answers[Name]>) => Inputs[Name] | undefined,
  ): Promise<BottomUpReply<Answers[Name]>[]>;
}

export interface Traversal<
  Input = unknown,
  Answer = unknown,
  Inputs = Record<string, unknown>,
  Answers = Record<string, unknown>,
> {
  readonly input: ContractLike<Input>;
  readonly answer: ContractLike<Answer>;
  /** A walk with none needs no model. */
  readonly touchpoints?: Touchpoints<Inputs, Answers>;
  /** It runs again from the top after each round of asks, so the same files and replies must lead it the same way. */
  walk(this: void, input: Input, walk: NoInfer<Walk<Inputs, Answers>>): NoInfer<Answer> | Promise<NoInfer<Answer>>;
}

type Requirement = readonly [isMet: boolean, fault: string];

const SCHEMA = `must be ${A_SCHEMA}`;

/** A model is held only to the JSON Schema of its answer, so a rule that does not fit in one would go unenforced. */
function checkAnswerContract(at: string, answer: unknown): Requirement {
  if (!isContractLike(answer)) return [false, `${at} ${SCHEMA}`];
  try {
    if ("~run" in answer) toJsonSchema(answer);
    return [true, ""];
  } catch (error) {
    return [false, `${at} must say only what JSON Schema can. ${errorMessage(error)} Do that step in walk instead`];
  }
}

function checkTouchpoint([name, touchpoint]: [string, unknown]): Requirement[] {
  const at = `touchpoints.${name}`;
  const { input, answer, instructions, show, share = 1 } = isRecord(touchpoint) ? touchpoint : {};
  return [
    [/^[A-Za-z]\w{0,39}$/.test(name), `${at}: a name is a letter, then up to 39 letters, digits or _`],
    [isContractLike(input), `${at}.input ${SCHEMA}`],
    checkAnswerContract(`${at}.answer`, answer),
    [typeof instructions === "string" && instructions.trim() !== "", `${at}.instructions must say what to do`],
    [show === undefined || typeof show === "function", `${at}.show must be a function of the input`],
    [
      Number.isInteger(share) && Number(share) >= 1 && Number(share) <= MOST_SHARING,
      `${at}.share must be a whole number from 1 to ${MOST_SHARING}`,
    ],
  ];
}

/** Lists all that keeps `value` from being a traversal. */
export function listTraversalFaults(value: unknown): string[] {
  const { input, answer, touchpoints, walk } = isRecord(value) ? value : {};
  const needs: Requirement[] = [
    [isContractLike(input), `input ${SCHEMA}`],
    [isContractLike(answer), `answer ${SCHEMA}`],
    [touchpoints === undefined || isRecord(touchpoints), "touchpoints must be an object, by name"],
    ...Object.entries(isRecord(touchpoints) ? touchpoints : {}).flatMap(checkTouchpoint),
    [typeof walk === "function", "walk must be a function"],
  ];
  return needs.flatMap(([isMet, fault]) => (isMet ? [] : [fault]));
}

/** This goes by shape, because a traversal may come from another copy of this package. */
export function isTraversal(value: unknown): value is Traversal {
  return listTraversalFaults(value).length === 0;
}

/** Defines a program that walks a structure by itself, and asks a model only at its touch points. */
export function defineTraversal<Input, Answer, Inputs, Answers>(
  definition: Traversal<Input, Answer, Inputs, Answers>,
): Traversal<Input, Answer, Inputs, Answers> {
  const faults = listTraversalFaults(definition);
  if (faults.length > 0) throw new TypeError(`defineTraversal: ${faults.join("; ")}.`);
  return definition;
}

/** Returns a traversal's contracts as plain data. */
export function describeContracts({ input, answer, touchpoints = {} }: Traversal): TraversalContracts {
  const toSchema = (contract: ContractLike): JsonSchema => toContract(contract).jsonSchema;
  const described = Object.keys(touchpoints).flatMap((name) => {
    const point = touchpoints[name];
    if (!point) return [];
    const contract = { instructions: point.instructions, input: toSchema(point.input), answer: toSchema(point.answer) };
    return [[name, point.share === undefined ? contract : { ...contract, share: point.share }] as const];
  });
  return { input: toSchema(input), answer: toSchema(answer), touchpoints: Object.fromEntries(described) };
}

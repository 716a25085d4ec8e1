import { contractOf, isContractLike, isRecord, type ContractLike, type JsonSchema } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import type { Contracts, Lines } from "./protocol.ts";
import type { Files } from "./file-calls.ts";

/** What comes of an ask. */
export type Reply<Answer = unknown> =
  | { readonly kind: "answered"; readonly answer: Answer }
  | { readonly kind: "unanswered"; readonly reason: string };

/** The half of a touch point that says what a model is given. */
interface Question<Input> {
  readonly input: ContractLike<Input>;
  readonly instructions: string;
  /** Lines to put before the model, with their numbers. They count as shown, and a change in them asks again. */
  show?(this: void, input: NoInfer<Input>): readonly Lines[];
}

/** The places where a walk may ask a model, by name. */
export type Touchpoints<Inputs, Answers> = { readonly [Name in keyof Inputs]: Question<Inputs[Name]> } & {
  readonly [Name in keyof Answers]: { readonly answer: ContractLike<Answers[Name]> };
};

/** All that a walk can do. */
export interface Walk<Inputs = Record<string, unknown>, Answers = Record<string, unknown>> extends Files {
  /** Asks one question. Those asked before any is awaited go out together, and identical ones are asked once. */
  ask<Name extends keyof Inputs & keyof Answers & string>(
    this: void,
    touchpoint: Name,
    input: Inputs[Name],
  ): Promise<Reply<Answers[Name]>>;
  /** Asks many questions together. The replies are in the order of the inputs. */
  askAll<Name extends keyof Inputs & keyof Answers & string>(
    this: void,
    touchpoint: Name,
    inputs: readonly Inputs[Name][],
  ): Promise<Reply<Answers[Name]>[]>;
}

export interface Traversal<
  Input = unknown,
  Answer = unknown,
  Inputs = Record<string, unknown>,
  Answers = Record<string, unknown>,
> {
  readonly input: ContractLike<Input>;
  readonly answer: ContractLike<Answer>;
  readonly touchpoints: Touchpoints<Inputs, Answers>;
  /** It runs again from the top after each round of asks, so the same files and replies must lead it the same way. */
  walk(this: void, input: Input, walk: NoInfer<Walk<Inputs, Answers>>): NoInfer<Answer> | Promise<NoInfer<Answer>>;
}

type Need = readonly [isMet: boolean, fault: string];

const SCHEMA = "must be a valibot schema, and not an async one";

/** A model is held only to the JSON Schema of its answer, so a rule that does not fit in one would go unenforced. */
function expressible(at: string, answer: unknown): Need {
  if (!isContractLike(answer)) return [false, `${at} ${SCHEMA}`];
  try {
    if (!("jsonSchema" in answer)) toJsonSchema(answer);
    return [true, ""];
  } catch (error) {
    return [false, `${at} must say only what JSON Schema can. ${messageOf(error)} Do that step in walk instead`];
  }
}

function needsOf([name, touchpoint]: [string, unknown]): Need[] {
  const at = `touchpoints.${name}`;
  const { input, answer, instructions, show } = isRecord(touchpoint) ? touchpoint : {};
  return [
    [/^[A-Za-z]\w{0,39}$/.test(name), `${at}: a name is a letter, then up to 39 letters, digits or _`],
    [isContractLike(input), `${at}.input ${SCHEMA}`],
    expressible(`${at}.answer`, answer),
    [typeof instructions === "string" && instructions.trim() !== "", `${at}.instructions must say what to do`],
    [show === undefined || typeof show === "function", `${at}.show must be a function of the input`],
  ];
}

/** All that keeps `value` from being a traversal. */
export function traversalFaults(value: unknown): string[] {
  const { input, answer, touchpoints, walk } = isRecord(value) ? value : {};
  const needs: Need[] = [
    [isContractLike(input), `input ${SCHEMA}`],
    [isContractLike(answer), `answer ${SCHEMA}`],
    [isRecord(touchpoints), "touchpoints must be an object, by name"],
    ...Object.entries(isRecord(touchpoints) ? touchpoints : {}).flatMap(needsOf),
    [typeof walk === "function", "walk must be a function"],
  ];
  return needs.flatMap(([isMet, fault]) => (isMet ? [] : [fault]));
}

/** Checked by shape, because it may come from another copy of this package. */
export function isTraversal(value: unknown): value is Traversal {
  return traversalFaults(value).length === 0;
}

/** A program that walks a structure by itself, and asks a model only at its touch points. */
export function defineTraversal<Input, Answer, Inputs, Answers>(
  definition: Traversal<Input, Answer, Inputs, Answers>,
): Traversal<Input, Answer, Inputs, Answers> {
  const faults = traversalFaults(definition);
  if (faults.length > 0) throw new TypeError(`defineTraversal: ${faults.join("; ")}.`);
  return definition;
}

/** A traversal's contracts as plain data. */
export function contractsOf({ input, answer, touchpoints }: Traversal): Contracts {
  const schemaOf = (contract: ContractLike): JsonSchema => contractOf(contract).jsonSchema;
  const described = Object.keys(touchpoints).flatMap((name) => {
    const point = touchpoints[name];
    if (!point) return [];
    const contract = { instructions: point.instructions, input: schemaOf(point.input), answer: schemaOf(point.answer) };
    return [[name, contract] as const];
  });
  return { input: schemaOf(input), answer: schemaOf(answer), touchpoints: Object.fromEntries(described) };
}

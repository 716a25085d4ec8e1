import {
  Budget,
  FreeText,
  A_SCHEMA,
  isContractLike,
  Review,
  RoundCaps,
  Seconds,
  type ContractLike,
  type Parsed,
} from "@ancalagon/contracts";
import type { GatedTool, Hook, Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { isRunDefinition, type Fitness, type RoleFunction } from "./function.ts";
import type { DeclaredRole, Supply } from "./profile.ts";
import type { CheckedProfile, ProfileSource } from "./resolve-profile.ts";

const isFunction = (value: unknown) => typeof value === "function";
const Schema = v.custom<ContractLike>(isContractLike, `must be ${A_SCHEMA}`);
const Names: v.GenericSchema<readonly string[]> = v.array(v.string());
const Hooks: v.GenericSchema<Readonly<Record<string, readonly Hook[]>>> = v.record(
  v.string(),
  v.array(v.custom<Hook>(isFunction, "must be a function")),
);

/** The keys are those of a `[roles.<name>]` table, with values for references. */
export const RoleDefinition = v.object({
  name: v.optional(v.string()),
  // `assembleRole` looks the profile and each tool up, and says then what is wrong with one.
  profile: v.custom<ProfileSource>(() => true),
  behaviour: v.optional(v.string()),
  input: v.optional(Schema),
  answer: v.optional(Schema),
  run: v.optional(v.custom<RoleFunction>(isRunDefinition, "must be what defineRun(…) gives")),
  /** Built-in tools are given by name, and your own as values. */
  tools: v.optional(v.custom<readonly (string | Tool)[]>(Array.isArray, "must be a list")),
  budget: v.optional(Budget),
  before: v.optional(Hooks),
  after: v.optional(Hooks),
  /** Each call of these tools waits for a person's approval. */
  approve: v.optional(Names),
  /** After a crash inside an unsafe call, "block" waits for a person and "tell" tells the model. */
  on_unknown_effect: v.optional(v.picklist(["block", "tell"])),
  /** The task wakes this long after it idles. */
  wake_after_s: v.optional(Seconds),
  /** This judges each round of a role that gives no answer. */
  fitness: v.optional(v.custom<Fitness>(isFunction, "must be a function")),
  rounds: v.optional(RoundCaps),
});

/** A role as a program declares it. */
export interface RoleDefinition<Answer = FreeText> extends Readonly<v.InferInput<typeof RoleDefinition>> {
  readonly answer?: ContractLike<Answer>;
  readonly run?: RoleFunction<unknown, Answer>;
}

/** A role that has been checked and put together. */
export interface Role {
  readonly declared: DeclaredRole;
  readonly profile: CheckedProfile;
  readonly supply: Supply;
  readonly tools: ReadonlyMap<string, GatedTool>;
  readonly givesAnswer: boolean;
  /** When this is set, a round counts only if it ends with a receipt. */
  readonly needsReceipts: boolean;
  readonly approve: readonly string[];
  readonly onUnknownEffect: "block" | "tell";
  readonly wakeAfterS?: number;
  readonly rounds: RoundCaps;
  readonly review?: Review;
}

/** Parses a task's input by its role's contract. When none is given, the goal stands in as `{ text }`. */
export function parseInput(
  { supply }: Role,
  task: { readonly goal: string; readonly input?: unknown },
): Parsed<unknown> {
  const given = task.input === undefined ? { text: task.goal } : task.input;
  if (!supply.input) return { kind: "valid", value: given };
  const parsed = supply.input.parse(given);
  // A contract may also allow no input at all, or an empty one.
  const fallbacks = task.input === undefined ? [supply.input.parse(undefined), supply.input.parse({})] : [];
  return [parsed, ...fallbacks].find((result) => result.kind === "valid") ?? parsed;
}

/** Does what `parseInput` does, and throws if the input does not fit, for where that is the caller's mistake. */
export function requireInput(...given: Parameters<typeof parseInput>): unknown {
  const parsed = parseInput(...given);
  if (parsed.kind === "valid") return parsed.value;
  throw new TypeError(`The input does not fit the role's contract:\n${parsed.faults.join("\n")}`);
}

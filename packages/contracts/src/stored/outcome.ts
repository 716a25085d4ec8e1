import * as v from "valibot";
import { Count } from "../contract.ts";
import { Receipt } from "./round.ts";

/** What an idle task waits for. Each wake condition reads its own keys, so keys that are not listed here are kept. */
export const Wake = v.looseObject({
  until: v.optional(v.picklist(["any", "all"]), "any"),
  /** Children that settled up to this bus event are not news. */
  news_through: v.optional(Count, 0),
  /** How many notes the task has read. */
  notes: v.optional(Count, 0),
  /** A timer, from when the attempt ended. */
  after_s: v.optional(v.pipe(v.number(), v.minValue(0))),
});
export type Wake = v.InferOutput<typeof Wake>;

/** A call that only a person can get past. */
export const HeldCall = v.object({
  why: v.picklist(["unknown_effect", "approval"]),
  effect: v.string(),
  tool: v.string(),
  arguments: v.unknown(),
  /** Why the tool itself wants approval, as a large traversal does. */
  reason: v.optional(v.string()),
});
export type HeldCall = v.InferOutput<typeof HeldCall>;

/** Why an attempt paused: a limit was reached, it was told to stop, or the model, the machine or the code needs a person. */
export const PauseCause = v.picklist(["limit", "stopped", "model", "machine", "changed_code"]);
export type PauseCause = v.InferOutput<typeof PauseCause>;

const summary = v.string();

/** How an attempt chose to end. Only `kind` and `summary` are required, so any program can write one. */
export const Ending = v.variant("kind", [
  v.object({
    kind: v.picklist(["completed", "exhausted"]),
    summary,
    value: v.optional(v.unknown()),
    /** For an answer submitted as a file: the checked copy, in the task's folder. */
    file: v.optional(v.string()),
  }),
  v.object({ kind: v.literal("failed"), summary, error: v.optional(v.string()) }),
  v.object({ kind: v.literal("needs_input"), summary, question: v.optional(v.string()) }),
  v.object({ kind: v.literal("idling"), summary, wake: v.optional(Wake), receipt: v.optional(Receipt) }),
  v.object({ kind: v.literal("blocked"), summary, call: v.optional(HeldCall) }),
  v.object({ kind: v.literal("paused"), summary, cause: v.optional(PauseCause) }),
]);
export type Ending = v.InferOutput<typeof Ending>;

/** What one attempt used. */
export const Spent = v.object({ turns: Count, tool_calls: Count, input_tokens: Count, output_tokens: Count });
export type Spent = v.InferOutput<typeof Spent>;

export const NOTHING_SPENT: Spent = { turns: 0, tool_calls: 0, input_tokens: 0, output_tokens: 0 };

/** The content of outcome-<agent>.json. */
export const StoredOutcome = v.intersect([Ending, v.object({ spent: v.optional(Spent) })]);
export type StoredOutcome = v.InferOutput<typeof StoredOutcome>;

/** How an attempt ended. "exhausted" is an answer given on the forced last turn. */
export type Outcome<Answer = unknown> = { readonly summary: string; readonly spent: Spent } & (
  | { readonly kind: "completed"; readonly value: Answer; readonly file?: string }
  | { readonly kind: "exhausted"; readonly value: Answer; readonly file?: string }
  | Exclude<Ending, { kind: "completed" | "exhausted" }>
);

/** Returns the ending of an attempt that could not answer. */
export function makeFailure(error: string): Ending {
  return { kind: "failed", summary: error, error };
}

import * as v from "valibot";
import { Ordinal } from "../contract.ts";
import { Status } from "./status.ts";

/** What a settled child left for its parent. */
export const Collected = v.object({
  /** What the answer leaves out, when it is an answer only in part. */
  partial: v.optional(v.string()),
  task: v.string(),
  kind: Status,
  summary: v.string(),
  /** The answer, when `kind` is "completed" or "exhausted". */
  value: v.optional(v.unknown()),
  question: v.optional(v.string()),
});
export type Collected = Readonly<v.InferOutput<typeof Collected>>;

/** One line of steps.jsonl: a call's output, what a collection brought, or with neither, a wait that is over. */
export const Step = v.object({
  step: v.string(),
  text: v.optional(v.string()),
  results: v.optional(v.array(Collected)),
  /** The task that the call retried, answered or cancelled. */
  child: v.optional(v.string()),
  agent: Ordinal,
  ts: v.string(),
});
export type Step = v.InferOutput<typeof Step>;

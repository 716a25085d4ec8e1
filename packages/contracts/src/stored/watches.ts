import * as v from "valibot";
import { Ordinal } from "../contract.ts";

/** The content of watches.json: each path from the config's folder, and how it looked when the task last knew of it. */
export const Watches = v.array(v.object({ path: v.string(), stamp: v.string() }));
export type Watches = v.InferOutput<typeof Watches>;

/** One line of watch-changes.jsonl: the watches as they were until a call changed them, or a note told of a change. */
export const WatchChange = v.object({
  before: Watches,
  effect: v.optional(v.string()),
  note: v.optional(Ordinal),
  ts: v.string(),
});
export type WatchChange = v.InferOutput<typeof WatchChange>;

import { Ordinal } from "@ancalagon/contracts";
import * as v from "valibot";
import { Memory } from "../reuse/memory.ts";
import { Seen } from "./prompt.ts";

/** One line of asks.jsonl: what was decided about an ask when it was made. The last line about an ask holds. */
export const AskRecord = v.object({
  task: v.string(),
  /** From 2, for an ask that is made again because its files have changed. */
  edition: v.optional(Ordinal),
  digests: v.object({ contract: v.string(), role: v.string(), shown: v.string() }),
  shown: v.array(Seen),
  /** One of three: why a model is asked, why none can be, or what an earlier run found that still holds. */
  why: v.optional(v.string()),
  refused: v.optional(v.string()),
  reused: v.optional(Memory),
});
export type AskRecord = v.InferOutput<typeof AskRecord>;

import { taskFiles } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { Memory } from "../reuse/memory.ts";
import { Seen } from "./prompt.ts";

/** One line of asks.jsonl: what was decided about an ask when it was first made. */
export const AskRecord = v.object({
  task: v.string(),
  digests: v.object({ contract: v.string(), role: v.string(), shown: v.string() }),
  shown: v.array(Seen),
  /** One of three: why a model is asked, why none can be, or what an earlier run found that still holds. */
  why: v.optional(v.string()),
  refused: v.optional(v.string()),
  reused: v.optional(Memory),
});
export type AskRecord = v.InferOutput<typeof AskRecord>;

/** Where a traversal's own files are in its task's folder. */
export function walkFiles(folder: PurePath) {
  return {
    program: folder.join("program.ts"),
    contracts: folder.join("contracts.json"),
    asks: folder.join("asks.jsonl"),
    result: taskFiles(folder).answer,
  };
}

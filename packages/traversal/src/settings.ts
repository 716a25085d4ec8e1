import type { Config } from "@ancalagon/config";
import { Count, described, Ordinal, Seconds } from "@ancalagon/contracts";
import * as v from "valibot";

const TraversalSettings = v.strictObject({
  role: described("The role that every ask runs as: its model, tools, gates and budget.", v.optional(v.string())),
  max_asks: described("The most asks that one traversal may make.", v.optional(Count, 1000)),
  approve_large: described(
    "A generated traversal that is forecast to be large waits for a person's approval.",
    v.optional(v.boolean()),
  ),
  timeout_s: described(
    "The longest that one pass of a generated program may take, and that any traversal may parse for one request.",
    v.optional(Seconds, 120),
  ),
  memory_mb: described("A generated program's heap, in MiB.", v.optional(v.pipe(Ordinal, v.minValue(64)), 1024)),
});

export const TRAVERSAL_TABLES = {
  traversal: described(
    "Programs that walk a structure and ask a model at their touch points.",
    v.optional(TraversalSettings, {}),
  ),
};

/** Reads a config's `[traversal]` table. */
export function readTraversalSettings({ traversal }: Config): v.InferOutput<typeof TraversalSettings> {
  return v.parse(TRAVERSAL_TABLES.traversal, traversal);
}

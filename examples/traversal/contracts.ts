import { submittedAnswer, type Hook } from "@ancalagon/tools";
import { Evidence, TraversalResult } from "@ancalagon/traversal";
import * as v from "valibot";

const Entry = v.object({
  name: v.string(),
  path: v.string(),
  start_line: v.number(),
  end_line: v.number(),
  signature: v.string(),
  exported: v.boolean(),
  // The rest is a model's, and is null where its ask went unanswered.
  purpose: v.nullable(v.string()),
  evidence: v.nullable(Evidence),
});

/** The run's answer: the entries, and the harness's count of what was covered. */
export const Catalogue = TraversalResult(v.array(Entry));

/** A gate that keeps the lead from calling a partial walk complete. */
export const statusIsHonest: Hook = (value, ctx) => {
  const status = v.parse(Catalogue, submittedAnswer(value, ctx)).complete ? "complete" : "partial";
  return v.is(v.object({ status: v.literal(status) }), value)
    ? { kind: "accept" }
    : { kind: "refuse", reason: `the walk was ${status}, so give that as the status.` };
};

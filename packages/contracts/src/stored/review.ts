import * as v from "valibot";

/** A reviewer's input: what a task was asked, and what it wants to answer. */
export const ReviewRequest = v.object({ goal: v.string(), input: v.optional(v.unknown()), answer: v.unknown() });
export type ReviewRequest = v.InferOutput<typeof ReviewRequest>;

/** A reviewer's answer. */
export const ReviewVerdict = v.object({
  reason: v.pipe(
    v.string(),
    v.regex(/\S/, "must not be empty"),
    v.description("What you checked, or what must change"),
  ),
  approved: v.boolean(),
});
export type ReviewVerdict = v.InferOutput<typeof ReviewVerdict>;

import * as v from "valibot";
import { Evidence } from "./evidence.ts";

/** An answer in words, and the places that bear it out. The built-in investigator answers with one. */
export const Finding = v.object({
  text: v.pipe(v.string(), v.description("Your answer, in words")),
  evidence: v.optional(v.array(Evidence), []),
});
export type Finding = v.InferOutput<typeof Finding>;

import { Evidence } from "@ancalagon/contracts";
import * as v from "valibot";

const prose = (description: string) => v.pipe(v.string(), v.nonEmpty(), v.description(description));

/** What the lead gives an investigator. */
export const Concern = v.object({
  concern: prose("The harm to look into, in a few words"),
  start_at: v.pipe(v.array(v.string()), v.description("Files that are likely to matter")),
});

/** What an investigator gives back. */
export const Defence = v.object({
  concern: v.string(),
  defended: v.picklist(["yes", "partly", "no"]),
  how: prose("What the code does about it, and what it leaves to the caller"),
  evidence: v.pipe(v.array(Evidence), v.minLength(1)),
});

/** The run's answer. */
export const Review = v.object({
  summary: prose("Your conclusion, in two or three sentences"),
  defences: v.pipe(v.array(Defence), v.minLength(1)),
});

import * as v from "valibot";
import { Count, Ordinal } from "../contract.ts";

/** The content of bus.json: the variable that holds the database's URL, and the run's schema there. */
export const BusAddress = v.object({ url_env: v.string(), schema: v.string() });
export type BusAddress = v.InferOutput<typeof BusAddress>;

/** The content of place.json, by which a copy of a run knows that it is one. */
export const RunPlace = v.object({
  /** Where the run was when it was last supervised. */
  dir: v.string(),
  /** The attempts whose handles came with a copy, and so belong to the original. */
  inherited: v.array(Ordinal),
});
export type RunPlace = v.InferOutput<typeof RunPlace>;

/** The content of unfinished-fork.json, which is the first file that a fork writes and is gone once it has finished. */
export const ForkPlan = v.object({
  /** The source's folder, and when the run in it started. */
  from: v.string(),
  started: v.string(),
  at: Ordinal,
  /** The cut, which must stay the same although the source may have gone on: how many events it keeps, and its time. */
  events: Count,
  moment: v.string(),
  /** The rest of the command. */
  flags: v.array(v.string()),
});
export type ForkPlan = v.InferOutput<typeof ForkPlan>;

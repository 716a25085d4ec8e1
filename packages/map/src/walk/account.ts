import { Count, LineEvidence, Ordinal } from "@ancalagon/contracts";
import * as v from "valibot";

export const RuleKind = v.picklist(["validation", "calculation", "decision"]);

const Rule = v.object({ kind: RuleKind, text: v.string(), evidence: LineEvidence });

/** A model said this of a function, a paragraph or a step. */
export const Description = v.object({
  id: v.string(),
  purpose: v.string(),
  evidence: v.array(LineEvidence),
  rules: v.array(Rule),
  /** So many rules and quotes were left out, because their quotes were not in the lines that the unit was shown with. */
  dropped: v.optional(Count),
});
export type Description = v.InferOutput<typeof Description>;

/** A model holds that a call which code could not resolve leads to the symbol `to`. */
const Bridge = v.object({
  path: v.string(),
  line: Ordinal,
  from: v.string(),
  name: v.string(),
  to: v.string(),
  evidence: LineEvidence,
});
export type Bridge = v.InferOutput<typeof Bridge>;

/** Returns a key that a bridge shares with the call that it is for. */
export const nameCall = ({ path, line, name }: Pick<Bridge, "path" | "line" | "name">) => `${path}:${line}:${name}`;

const Summary = v.object({ path: v.string(), summary: v.string() });

/** This unit, file, folder or system has no description, or has one of only a part of it. */
const Gap = v.object({ id: v.string(), kind: v.string(), reason: v.string() });
export type Gap = v.InferOutput<typeof Gap>;

/** The built-in traversal returns this. All of its prose is a model's. */
export const Account = v.object({
  system: v.nullable(v.string()),
  folders: v.array(Summary),
  files: v.array(Summary),
  units: v.array(Description),
  bridges: v.array(Bridge),
  gaps: v.array(Gap),
});
export type Account = v.InferOutput<typeof Account>;

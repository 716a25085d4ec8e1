import { Count, Ordinal, timestamp } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { declareJournal, openRunFolder, type RunFolder } from "@ancalagon/store";
import * as v from "valibot";
import { findAnswer } from "../answer/find-answer.ts";
import { digestClaims, listClaims } from "./claims.ts";
import { findInterval } from "./interval.ts";
import type { AuditPlan } from "./plan.ts";

const Judge = v.variant("kind", [
  v.object({ kind: v.literal("person") }),
  v.object({
    kind: v.literal("model"),
    name: v.string(),
    /** This model also worked on the answer. */
    is_author: v.boolean(),
    /** This names the side run in which it judged. */
    run: v.string(),
  }),
]);

/** One line of audits.jsonl. `rate` is the share of the sample that failed, and `interval` is for all the claims. */
const Audit = v.object({
  ts: v.string(),
  judge: Judge,
  seed: Count,
  context: Count,
  claims: Ordinal,
  claims_digest: v.string(),
  sampled: Ordinal,
  supported: Count,
  unsupported: Count,
  no_verdict: Count,
  rate: v.number(),
  interval: v.object({ low: v.number(), high: v.number() }),
  failed: v.array(
    v.object({
      at: v.string(),
      about: v.array(v.string()),
      says: v.record(v.string(), v.unknown()),
      places: v.array(v.string()),
      verdict: v.picklist(["unsupported", "no_verdict", "stale"]),
      reason: v.string(),
    }),
  ),
});
export type Audit = v.InferOutput<typeof Audit>;

/** `supported` is null if there is no valid verdict. */
export interface ClaimVerdict {
  readonly at: string;
  readonly supported: boolean | null;
  readonly reason: string;
}

const declareAudits = ({ fs, dir }: RunFolder) => declareJournal(fs, dir.join("audits.jsonl"), { schema: Audit });

/** Returns a run's audits, oldest first. */
export const readAudits = ({ folder }: Run): readonly Audit[] => declareAudits(folder).read();

/** Counts verdicts. A claim is supported only by a verdict that says so. */
function countVerdicts(
  { claims, digest, seed, context, drawn }: AuditPlan,
  verdicts: readonly ClaimVerdict[],
): Omit<Audit, "ts" | "judge"> {
  const byPlace = new Map(verdicts.map((verdict) => [verdict.at, verdict]));
  const failed = drawn.flatMap(({ at, about, says, places, fault }): Audit["failed"] => {
    const { supported, reason } = byPlace.get(at) ?? { supported: null, reason: fault ?? "It was not judged." };
    const verdict = supported === false ? "unsupported" : fault === undefined ? "no_verdict" : "stale";
    return supported === true ? [] : [{ at, about: [...about], says, places: [...places], verdict, reason }];
  });
  const [sampled, failures] = [drawn.length, failed.length];
  const unsupported = failed.filter(({ verdict }) => verdict === "unsupported").length;
  return {
    seed,
    context,
    claims,
    claims_digest: digest,
    sampled,
    supported: sampled - failures,
    unsupported,
    no_verdict: failures - unsupported,
    rate: failures / sampled,
    interval: findInterval({ claims, sampled, failures }),
    failed,
  };
}

/** Adds a finished audit to the run's records, and returns it. */
export function recordAudit(
  run: Run,
  plan: AuditPlan,
  judge: Audit["judge"],
  verdicts: readonly ClaimVerdict[],
): Audit {
  const audit = { ts: timestamp(run.host.clock), judge, ...countVerdicts(plan, verdicts) };
  declareAudits(run.folder).open().append(audit);
  return audit;
}

/** Gives a rerun the audits of the run that it reused, if its claims are the very same. */
export async function inheritAudits(run: Run): Promise<void> {
  const { folder, stored } = run;
  if (!stored.reuse || readAudits(run).length > 0) return;
  const earlier = declareAudits(openRunFolder(folder.fs, folder.dir.join(stored.reuse.path))).read();
  const digest = earlier.length > 0 && digestClaims(listClaims((await findAnswer(run))?.value));
  const journal = declareAudits(folder).open();
  for (const audit of earlier) if (audit.claims_digest === digest) journal.append(audit);
}

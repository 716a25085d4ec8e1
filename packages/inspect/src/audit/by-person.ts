import type { Run } from "@ancalagon/runtime";
import { declareJournal } from "@ancalagon/store";
import { sha256 } from "@ancalagon/tools";
import * as v from "valibot";
import type { AuditPlan, DrawnClaim } from "./plan.ts";
import { recordAudit, type Audit, type ClaimVerdict } from "./records.ts";

/** One line of audit-verdicts.jsonl. `key` is a digest of the claim and of the lines that were shown with it. */
const SavedVerdict = v.object({ key: v.string(), supported: v.nullable(v.boolean()), reason: v.string() });

/** Puts the claim that is `number` in the sample to a person. Returns undefined if they stop. */
type AskPerson = (claim: DrawnClaim, number: number) => Promise<Omit<ClaimVerdict, "at"> | undefined>;

/**
 * Has a person judge the claims that were drawn, and records the audit. Each verdict is saved as it is given, and is not asked for again.
 * An audit that is stopped returns nothing, because a rate from half a sample would depend on where its judge chose to stop.
 */
export async function auditByPerson(run: Run, plan: AuditPlan, ask: AskPerson): Promise<Audit | undefined> {
  const { fs, dir } = run.folder;
  const journal = declareJournal(fs, dir.join("audit-verdicts.jsonl"), { schema: SavedVerdict }).open();
  const verdicts: ClaimVerdict[] = [];
  for (const [index, claim] of plan.drawn.entries()) {
    if (claim.fault !== undefined) continue;
    const key = sha256(JSON.stringify(claim));
    const saved = journal.records.find((record) => record.key === key);
    const verdict = saved ?? (await ask(claim, index + 1));
    if (!verdict) return undefined;
    if (!saved) journal.append({ key, ...verdict });
    verdicts.push({ at: claim.at, ...verdict });
  }
  return recordAudit(run, plan, { kind: "person" }, verdicts);
}

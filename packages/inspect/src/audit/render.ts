import { formatCount } from "@ancalagon/contracts";
import { badge, fold, html, prose, renderTable, type Html } from "@ancalagon/pages";
import type { Run } from "@ancalagon/runtime";
import { formatMinute } from "../format.ts";
import { describeRate, formatSays, nameJudge, nameVerdict, WHAT_AN_AUDIT_MEANS } from "./describe.ts";
import { readAudits, type Audit } from "./records.ts";

function renderFailed({ failed, judge }: Audit, withReasons: boolean): Html {
  const titles = ["place in the answer", "claim (a model's words)", "cites", "verdict"];
  const rows = failed.map((claim) => {
    const says = formatSays(claim);
    const cells = [claim.at, { content: prose(says), text: says }, claim.places.join(", "), nameVerdict(claim)];
    return { cells: withReasons ? [...cells, claim.reason] : cells };
  });
  const columns = (withReasons ? [...titles, `why (a ${judge.kind}'s words)`] : titles).map((title) => ({ title }));
  return fold(`${formatCount(failed.length, "claim")} failed`, renderTable({ columns, rows }));
}

function renderAudit(audit: Audit, isCurrent: boolean, withReasons: boolean): Html {
  const line = html`${describeRate(audit)} <span class="aside">${formatMinute(audit.ts)}</span>`;
  if (!isCurrent) return html`<p class="tally">Earlier: ${line}</p>`;
  return html`<p>${badge("calm", `audited by a ${audit.judge.kind}`)} ${line}</p>
    ${audit.failed.length > 0 && renderFailed(audit, withReasons)}`;
}

/** Renders all of a run's audits, if it has any, so that none can be picked for its rate. Each judge's latest lists its failures. */
export function renderAudits(run: Run, { withReasons = true } = {}): Html | undefined {
  const audits = readAudits(run);
  const latest = new Set(new Map(audits.map((audit) => [`${nameJudge(audit)} ${audit.context}`, audit])).values());
  if (audits.length === 0) return undefined;
  return html`${audits.toReversed().map((audit) => renderAudit(audit, latest.has(audit), withReasons))}
    <p class="tally">${WHAT_AN_AUDIT_MEANS}</p>`;
}

import { formatCount, formatNumber, inline, setApart, toJson } from "@ancalagon/contracts";
import { formatPlace, readCitation } from "../answer/citation.ts";
import type { DrawnClaim } from "./plan.ts";
import type { Audit } from "./records.ts";

export const WHAT_AN_AUDIT_MEANS =
  "A claim is a record that holds evidence, and a true one fails if the lines that its judge saw do not show it. The interval allows for the luck of the draw, not for a judge's mistakes. Nothing is measured of what the answer says without evidence, or leaves out.";

/** Writes a share to a tenth of a per cent. The ends of an interval are rounded outwards. */
const formatShare = (share: number, round = Math.round) => `${round(Number((share * 1000).toFixed(6))) / 10}%`;

export function nameJudge({ judge }: Pick<Audit, "judge">): string {
  if (judge.kind === "person") return "a person";
  return `the model ${inline(judge.name)}${judge.is_author ? ", which also worked on the answer" : ""}`;
}

/** Says in a few sentences what an audit found, and who judged. */
export function describeRate(audit: Audit): string {
  const { claims, sampled, seed, context, supported, no_verdict, rate, interval } = audit;
  const stale = audit.failed.filter(({ verdict }) => verdict === "stale").length;
  const [low, high] = [formatShare(interval.low, Math.floor), formatShare(interval.high, Math.ceil)];
  const drawn = sampled === claims ? "" : `, drawn at random from ${formatNumber(claims)} with seed ${seed}`;
  return [
    `Error rate: ${formatShare(rate)} (95% interval: ${low} to ${high}).`,
    `No support was found for ${formatNumber(sampled - supported)} of ${sampled === claims ? "the " : ""}${formatCount(sampled, "claim")}${drawn}.`,
    ...(no_verdict > stale ? [`That includes ${formatNumber(no_verdict - stale)} with no valid verdict.`] : []),
    ...(stale > 0
      ? [`It includes ${formatNumber(stale)} that nobody judged, because a quote is not in the files now.`]
      : []),
    `Judged by ${nameJudge(audit)}, from the cited lines${context > 0 ? ` and ${formatNumber(context)} on either side` : " alone"}.`,
  ].join(" ");
}

/** Returns what a claim says, with a line for each field. */
export function formatSays({ about, says }: Pick<DrawnClaim, "about" | "says">): string {
  const fields = Object.entries(says).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : toJson(value)}`,
  );
  return [...(about.length > 0 ? [`in ${about.join(", ")}`] : []), ...fields].join("\n");
}

export const nameVerdict = ({ verdict }: Audit["failed"][number]) =>
  ({ unsupported: "not supported", no_verdict: "no verdict", stale: "not judged" })[verdict];

/** Returns paragraphs for a terminal: each claim that failed, and last the rate. */
export function describeAudit(audit: Audit): string[] {
  const failed = audit.failed.map((claim) =>
    [
      `${inline(claim.at)}: ${nameVerdict(claim)}. It cites ${claim.places.map(inline).join(", ")}`,
      setApart(formatSays(claim)),
      ...(claim.reason === "" ? [] : ["Why:", setApart(claim.reason)]),
    ].join("\n"),
  );
  return [...failed, describeRate(audit), WHAT_AN_AUDIT_MEANS];
}

function describeCited({ evidence, text }: DrawnClaim["cited"][number]): string {
  return `${inline(formatPlace(readCitation(evidence)))}\n${setApart(text, "  | ")}`;
}

/** Returns the lines that a claim cites and then the claim, which so stays on the screen of the person who judges. */
export function describeClaim(claim: DrawnClaim): string {
  return [...claim.cited.map(describeCited), "The claim:", setApart(formatSays(claim))].join("\n");
}

import { formatCount, formatNumber, inline, setApart, toJson } from "@ancalagon/contracts";
import { formatPlace, readCitation } from "../answer/citation.ts";
import type { DrawnClaim } from "./plan.ts";
import type { Audit } from "./records.ts";

export const WHAT_AN_AUDIT_MEANS =
  "A claim is a record that holds evidence, and it was judged by its cited lines alone. The interval allows for the luck of the draw, not for a judge's mistakes. Nothing is measured of what the answer says without evidence, or leaves out.";

/** Writes a share to a tenth of a per cent. The ends of an interval are rounded outwards. */
const formatShare = (share: number, round = Math.round) => `${round(Number((share * 1000).toFixed(6))) / 10}%`;

export function nameJudge({ judge }: Pick<Audit, "judge">): string {
  if (judge.kind === "person") return "a person";
  return `the model ${inline(judge.name)}${judge.is_author ? ", which also worked on the answer" : ""}`;
}

/** Says in a few sentences what an audit found, and who judged. */
export function describeRate(audit: Audit): string {
  const { claims, sampled, seed, supported, no_verdict, rate, interval } = audit;
  const [low, high] = [formatShare(interval.low, Math.floor), formatShare(interval.high, Math.ceil)];
  const drawn =
    sampled === claims ? "which is all of them" : `drawn at random from ${formatNumber(claims)} with seed ${seed}`;
  return [
    `Error rate: ${formatShare(rate)} (95% interval: ${low} to ${high}).`,
    `${formatNumber(sampled - supported)} of ${formatCount(sampled, "claim")}, ${drawn}, ${sampled - supported === 1 ? "was" : "were"} not found to be supported.`,
    ...(no_verdict > 0 ? [`That includes ${formatNumber(no_verdict)} with no valid verdict.`] : []),
    `Judged by ${nameJudge(audit)}.`,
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
  verdict === "unsupported" ? "not supported" : "no verdict";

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

function describeCited({ evidence, passage }: DrawnClaim["cited"][number]): string {
  const lines = passage?.lines.map((line, index) => `${passage.first + index}\t${line}`) ?? [evidence.quote];
  const isCut = passage && passage.lines.length <= passage.cited.end_line - passage.cited.start_line;
  const place =
    inline(formatPlace(readCitation(evidence))) + (isCut ? " (only the lines around the quote are shown)" : "");
  return `${place}\n${setApart(lines.join("\n"), "  | ")}`;
}

/** Returns a claim and the lines that it cites, for a person to judge. */
export function describeClaim(claim: DrawnClaim): string {
  return [setApart(formatSays(claim)), ...claim.cited.map(describeCited)].join("\n");
}

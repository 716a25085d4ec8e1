import { formatCount, formatNumber, type Evidence } from "@ancalagon/contracts";
import { shortenPath, UsageError, type Run } from "@ancalagon/runtime";
import type { Passage } from "@ancalagon/tools";
import { formatPlace, readCitation } from "../answer/citation.ts";
import { requireAnswer } from "../answer/find-answer.ts";
import { verifyQuotes, type VerifyOptions } from "../verify.ts";
import { digestClaims, drawSample, listClaims, type Claim } from "./claims.ts";

export const DEFAULT_SAMPLE = 50;
const LARGEST_SAMPLE = 1000;

export interface AuditOptions extends Pick<VerifyOptions, "config"> {
  readonly sample?: number;
  readonly seed?: number;
}

/** A claim that was drawn. If none of its quotes is in the files today, it has a `fault`, and nobody is asked about it. */
export interface DrawnClaim extends Omit<Claim, "evidence"> {
  /** These say where the claim cites, as in "src/a.c:12". */
  readonly places: readonly string[];
  /** These are the quotes that hold, each with the range that it has today. */
  readonly cited: readonly { readonly evidence: Evidence; readonly passage?: Passage }[];
  readonly fault?: string;
}

export interface AuditPlan {
  /** This is a digest of all the claims, of which there are so many. */
  readonly digest: string;
  readonly claims: number;
  readonly seed: number;
  readonly drawn: readonly DrawnClaim[];
}

/** Draws a sample of the claims in a run's answer, and reads the lines that each cites. It calls no model. */
export async function planAudit(
  run: Run,
  { sample = DEFAULT_SAMPLE, seed = 1, config }: AuditOptions = {},
): Promise<AuditPlan> {
  const claims = listClaims((await requireAnswer(run)).value);
  if (claims.length === 0) {
    const what = "A claim is a record that says something and holds evidence for it.";
    throw new UsageError(`The answer in ${shortenPath(run.folder.dir)} has no claim to audit. ${what}`);
  }
  if (Math.min(sample, claims.length) > LARGEST_SAMPLE) {
    const count = formatCount(claims.length, "claim");
    throw new UsageError(`--sample may draw at most ${formatNumber(LARGEST_SAMPLE)} of the ${count}.`);
  }
  const chosen = drawSample(claims, sample, seed);
  const checks = await verifyQuotes(
    run,
    chosen.flatMap(({ evidence }) => evidence),
    { config, cached: true, margin: 0 },
  );
  const drawn = chosen.map(({ evidence: quotes, ...claim }): DrawnClaim => {
    const own = checks.splice(0, quotes.length);
    const cited = own.flatMap(({ status, evidence, nearest, passage }) =>
      evidence && (status === "intact" || status === "moved")
        ? [{ evidence: { ...evidence, ...nearest }, passage }]
        : [],
    );
    const fault =
      cited.length === 0 ? `Its evidence is not in the files as they are now. ${own[0]?.fault ?? ""}` : undefined;
    return { ...claim, places: quotes.map((quote) => formatPlace(readCitation(quote))), cited, fault };
  });
  return { digest: digestClaims(claims), claims: claims.length, seed, drawn };
}

import { formatCount, formatNumber, inline, isRefusal, ROOT, type Evidence } from "@ancalagon/contracts";
import { shortenPath, UsageError, type Caveats, type Run } from "@ancalagon/runtime";
import { KEY_MASK } from "@ancalagon/store";
import { decodeFile, recheckEvidence, widen, type CheckedEvidence, type Workspace } from "@ancalagon/tools";
import { formatPlace, readCitation } from "../answer/citation.ts";
import { requireAnswer } from "../answer/find-answer.ts";
import { openCheckout, type VerifyOptions } from "../verify.ts";
import { digestClaims, drawSample, listClaims, type Claim } from "./claims.ts";

const DEFAULT_SAMPLE = 50;
const LARGEST_SAMPLE = 1000;

export interface AuditOptions extends Pick<VerifyOptions, "config"> {
  readonly sample?: number;
  readonly seed?: number;
  /** The judge also sees so many lines on either side of the cited ones. The default is none. */
  readonly context?: number;
}

/** A claim that was drawn. If one of its quotes is not in the files today, it has a `fault`, and nobody is asked about it. */
export interface DrawnClaim extends Omit<Claim, "evidence"> {
  /** These say where the claim cites, as in "src/a.c:12". */
  readonly places: readonly string[];
  /** Each quote has the range that it has today, and the text that a person is shown of it. */
  readonly cited: readonly { readonly evidence: Evidence; readonly text: string }[];
  readonly fault?: string;
}

export interface AuditPlan {
  /** This is a digest of all the claims, of which there are so many. */
  readonly digest: string;
  readonly claims: number;
  readonly seed: number;
  readonly context: number;
  readonly drawn: readonly DrawnClaim[];
  readonly caveats: Caveats;
}

/** Returns a function that gives the cited lines, marked among those around them. For bytes, or a file too large to hold, it gives the quote. */
function makeLineReader(workspace: Workspace, context: number) {
  const files = new Map<string, readonly string[]>();
  return async (evidence: Evidence): Promise<string> => {
    // The file would show the key that the quote withholds, which this process may not know.
    if ("offset" in evidence || evidence.quote.includes(KEY_MASK)) return evidence.quote;
    const { path, encoding, start_line, end_line } = evidence;
    const key = JSON.stringify([path, encoding]);
    try {
      if (!files.has(key)) {
        const { text } = await decodeFile(workspace, workspace.existing(path, "file"), encoding);
        files.set(
          key,
          workspace
            .mask(text)
            .replace(/\r?\n$/, "")
            .split(/\r?\n/),
        );
      }
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    const { start_line: first, end_line: last } = widen(evidence, context);
    const lines = files.get(key)?.slice(first - 1, last);
    const mark = (number: number) => (context > 0 && number >= start_line && number <= end_line ? " *" : "");
    return lines?.map((line, index) => `${first + index}${mark(first + index)}\t${line}`).join("\n") ?? evidence.quote;
  };
}

/** Adds to a claim what the `checks` of its quotes found. */
async function readClaim(
  { evidence: quotes, ...claim }: Claim,
  checks: readonly CheckedEvidence[],
  readLines: ReturnType<typeof makeLineReader>,
): Promise<DrawnClaim> {
  const places = quotes.map((quote) => formatPlace(readCitation(quote)));
  const gone = checks.find(({ status }) => status !== "intact" && status !== "moved");
  if (gone)
    return {
      ...claim,
      places,
      cited: [],
      fault: `Its evidence is not in the files as they are now. ${gone.fault ?? ""}`,
    };
  const cited = [];
  for (const evidence of checks.flatMap((check) => (check.evidence ? [{ ...check.evidence, ...check.nearest }] : [])))
    cited.push({ evidence, text: await readLines(evidence) });
  return { ...claim, places, cited };
}

/** Draws a sample of the claims in a run's answer, and reads the lines that each cites. It calls no model. */
export async function planAudit(run: Run, options: AuditOptions = {}): Promise<AuditPlan> {
  const { sample = DEFAULT_SAMPLE, seed = 1, context = 0, config } = options;
  const { value, caveats } = await requireAnswer(run);
  const claims = listClaims(value);
  if (claims.length === 0) {
    const what = "A claim is a record that says something and holds evidence for it.";
    throw new UsageError(`The answer in ${shortenPath(run.folder.dir)} has no claim to audit. ${what}`);
  }
  if (Math.min(sample, claims.length) > LARGEST_SAMPLE) {
    const count = formatCount(claims.length, "claim");
    throw new UsageError(`--sample may draw at most ${formatNumber(LARGEST_SAMPLE)} of the ${count}.`);
  }
  const chosen = drawSample(claims, sample, seed);
  const workspace = openCheckout(run, { config, cached: true });
  const accepted = run.folder.task(ROOT).citedLines.find() ?? {};
  const checks = await recheckEvidence(
    chosen.flatMap(({ evidence }) => evidence),
    workspace,
    { accepted },
  );
  const readLines = makeLineReader(workspace, context);
  const drawn: DrawnClaim[] = [];
  for (const claim of chosen) drawn.push(await readClaim(claim, checks.splice(0, claim.evidence.length), readLines));
  if (drawn.every(({ fault }) => fault !== undefined)) {
    const first = `${inline(drawn[0]?.places[0] ?? "")}: ${inline(drawn[0]?.fault ?? "")}`;
    throw new UsageError(
      `No claim that was drawn can be judged. The first cites ${first}\n\`ancalagon verify\` lists every quote.`,
    );
  }
  return { digest: digestClaims(claims), claims: claims.length, seed, context, drawn, caveats };
}

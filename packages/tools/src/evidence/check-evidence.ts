import {
  ByteEvidence,
  isRefusal,
  LineEvidence,
  toContract,
  type AcceptedQuotes,
  type Citation,
  type Evidence,
  type Parsed,
} from "@ancalagon/contracts";
import { KEY_MASK } from "@ancalagon/store";
import { sha256 } from "../files/access-records.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { openCitedFile, type CitedFile } from "./cited-file.ts";
import { compareNew, compareQuote, compareSealed, type QuoteComparison, type Seal } from "./compare-quote.ts";
import { findEvidence, type UncheckedEvidence } from "./find-evidence.ts";
import { cutPassage, widen, type Passage } from "./passage.ts";
import { normaliseQuote } from "./range.ts";

/** This says what a check found of one piece of Evidence. */
export interface CheckedEvidence extends QuoteComparison {
  /** This is its place in the answer. */
  readonly at: string;
  /** This is absent if what was found is not well-formed Evidence. */
  readonly evidence?: Evidence;
  /** If the quote is in a view, code derived its text from this file. */
  readonly derived_from?: string;
  /** A later check compares the whole range with what it held if it can, and otherwise only looks for the quote. */
  readonly compared?: "range" | "quote";
  /** If a margin was asked for, these are the lines around the quote, or else around where it was said to be. */
  readonly passage?: Passage;
}

type QuoteResult = Omit<CheckedEvidence, "at" | "evidence">;
type CompareQuote = (source: CitedFile, evidence: Evidence) => Promise<QuoteResult>;

/** Returns the name under which a task keeps what it knew of a piece of Evidence. */
export function nameEvidence(evidence: Evidence): string {
  const range =
    "offset" in evidence ? ["bytes", evidence.offset, evidence.length] : [evidence.start_line, evidence.end_line];
  return sha256(JSON.stringify([evidence.path, range, evidence.encoding, evidence.quote])).slice(0, 32);
}

function parseClaim({ value }: UncheckedEvidence): Parsed<Evidence> {
  const given = Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null));
  const isBytes = given.offset !== undefined && given.start_line === undefined;
  return toContract<Evidence>(isBytes ? ByteEvidence : LineEvidence).parse(given);
}

async function checkOne(
  open: () => Promise<CitedFile>,
  evidence: Evidence,
  compare: CompareQuote,
): Promise<QuoteResult> {
  if (evidence.quote.trim() === "") return { status: "missing", fault: "The quote is empty." };
  try {
    return await compare(await open(), evidence);
  } catch (error) {
    if (isRefusal(error)) return { status: "missing", fault: error.message };
    throw error;
  }
}

/** Works file by file, so that each is opened once and only one is held. */
async function checkAll(
  answer: unknown,
  workspace: Workspace,
  compare: CompareQuote,
  margin = 0,
): Promise<CheckedEvidence[]> {
  const checked: CheckedEvidence[] = [];
  const claims = findEvidence(answer).flatMap((claim, index) => {
    const parsed = parseClaim(claim);
    if (parsed.kind === "valid") return [{ index, at: claim.at, evidence: parsed.value }];
    checked[index] = { at: claim.at, status: "missing", fault: `This is not Evidence: ${parsed.faults.join("; ")}.` };
    return [];
  });
  const byFile = Map.groupBy(claims, ({ evidence: { path, encoding } }) =>
    JSON.stringify([workspace.boundary.base.join(path).text, encoding]),
  );
  await workspace.prepare([...new Set(claims.map(({ evidence }) => evidence.path))]);
  for (const group of byFile.values()) {
    const derived_from = group[0] && workspace.findSource(group[0].evidence.path);
    const wanted = group.flatMap(({ evidence }) => ("offset" in evidence ? [] : [widen(evidence, margin)]));
    let source: Promise<CitedFile> | undefined;
    for (const { index, at, evidence } of group) {
      const open = () => (source ??= openCitedFile(workspace, evidence, wanted));
      checked[index] = {
        at,
        evidence,
        ...(derived_from && { derived_from }),
        ...(await checkOne(open, evidence, compare)),
      };
    }
  }
  return checked;
}

/** Checks every Evidence in an answer that is being submitted. It proves that quotes match, and no more. */
export function checkEvidence(answer: unknown, workspace: Workspace): Promise<CheckedEvidence[]> {
  return checkAll(answer, workspace, compareNew);
}

export interface RecheckOptions {
  /** The task kept these when its answer was accepted. */
  readonly accepted: AcceptedQuotes;
  /** If this is set, each citation gets a `passage` with so many lines on either side. */
  readonly margin?: number;
}

async function compareLater(source: CitedFile, evidence: Evidence, { accepted }: RecheckOptions): Promise<QuoteResult> {
  const kept = accepted[nameEvidence(evidence)];
  if (kept && "sha256" in kept) return { ...(await compareSealed(source, evidence, kept)), compared: "range" };
  const found = await compareQuote(source, evidence);
  if (!kept) return { ...found, compared: "quote" };
  return found.status === "intact" ? { status: "missing", fault: `When the answer was given: ${kept.fault}` } : found;
}

/** Checks every Evidence in an answer that was accepted earlier, against the files as they are now. */
export function recheckEvidence(
  answer: unknown,
  workspace: Workspace,
  options: RecheckOptions,
): Promise<CheckedEvidence[]> {
  const { margin } = options;
  const compare: CompareQuote = async (source, evidence) => {
    const finding = await compareLater(source, evidence, options);
    // The file would show the key that the quote withholds, which this process may not know.
    if (evidence.quote.includes(KEY_MASK)) return { ...finding, actual: undefined };
    // What is shown of a file goes into reports, which are passed on.
    const masked = { ...finding, actual: finding.actual && source.mask(finding.actual) };
    const range = finding.nearest ?? evidence;
    if (margin === undefined || "offset" in range) return masked;
    return { ...masked, passage: cutPassage(await source.finder(), evidence.quote, range, margin) };
  };
  return checkAll(answer, workspace, compare, margin);
}

/** `cite` quotes a whole range of lines, so the quote itself gives their digest, unless a key in it is masked. */
function sealCitation({ evidence, sha256: kept }: Citation): Seal | undefined {
  const { quote } = evidence;
  const digest = kept ?? ("offset" in evidence || quote.includes(KEY_MASK) ? undefined : sha256(normaliseQuote(quote)));
  const lines_before = quote.split("\n").findIndex((line) => line.trim() !== "");
  return digest === undefined ? undefined : { sha256: digest, lines_before };
}

/** Checks what `cite` noted earlier, against the files as they are now. */
export function recheckCitations(citations: readonly Citation[], workspace: Workspace): Promise<CheckedEvidence[]> {
  const accepted: AcceptedQuotes = {};
  for (const citation of citations) {
    const seal = sealCitation(citation);
    if (seal) accepted[nameEvidence(citation.evidence)] = seal;
  }
  const cited = citations.map(({ evidence }) => evidence);
  return recheckEvidence(cited, workspace, { accepted });
}

import {
  ByteEvidence,
  contractOf,
  isRefusal,
  LineEvidence,
  type AcceptedQuotes,
  type Citation,
  type Evidence,
  type Parsed,
} from "@ancalagon/contracts";
import { KEY_MASK } from "@ancalagon/store";
import { sha256 } from "../files/file-content.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { compareNew, compareQuote, compareSealed, type Comparison, type Seal } from "./compare-quote.ts";
import { evidenceIn, type Claim } from "./find-evidence.ts";
import { passageOf, widen, type Passage } from "./passage.ts";
import { comparable } from "./range.ts";
import { openSource, type Source } from "./cited-file.ts";

/** What became of one piece of Evidence. */
export interface Checked extends Comparison {
  /** Its place in the answer. */
  readonly at: string;
  /** Absent when what was found is not well-formed Evidence. */
  readonly evidence?: Evidence;
  /** In a later check: whether the whole range was compared with what it held, or only the quote could be looked for. */
  readonly compared?: "range" | "quote";
  /** If a margin was asked for: the lines around the quote where it is now, or else where it was said to be. */
  readonly passage?: Passage;
}

type Finding = Omit<Checked, "at" | "evidence">;
type Compare = (source: Source, evidence: Evidence) => Promise<Finding>;

/** Returns the name under which a task keeps what it knew of a piece of Evidence. */
export function nameEvidence(evidence: Evidence): string {
  const range =
    "offset" in evidence ? ["bytes", evidence.offset, evidence.length] : [evidence.start_line, evidence.end_line];
  return sha256(JSON.stringify([evidence.path, range, evidence.encoding, evidence.quote])).slice(0, 32);
}

function parseClaim({ value }: Claim): Parsed<Evidence> {
  const given = Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null));
  const isBytes = given.offset !== undefined && given.start_line === undefined;
  return contractOf<Evidence>(isBytes ? ByteEvidence : LineEvidence).parse(given);
}

async function checkOne(open: () => Promise<Source>, evidence: Evidence, compare: Compare): Promise<Finding> {
  if (evidence.quote.trim() === "") return { status: "missing", fault: "The quote is empty." };
  try {
    return await compare(await open(), evidence);
  } catch (error) {
    if (isRefusal(error)) return { status: "missing", fault: error.message };
    throw error;
  }
}

/** Works file by file, so that each is opened once and only one is held. */
async function checkAll(answer: unknown, workspace: Workspace, compare: Compare, margin = 0): Promise<Checked[]> {
  const checked: Checked[] = [];
  const claims = evidenceIn(answer).flatMap((claim, index) => {
    const parsed = parseClaim(claim);
    if (parsed.kind === "valid") return [{ index, at: claim.at, evidence: parsed.value }];
    checked[index] = { at: claim.at, status: "missing", fault: `This is not Evidence: ${parsed.faults.join("; ")}.` };
    return [];
  });
  const byFile = Map.groupBy(claims, ({ evidence: { path, encoding } }) =>
    JSON.stringify([workspace.boundary.base.join(path).text, encoding]),
  );
  for (const group of byFile.values()) {
    const wanted = group.flatMap(({ evidence }) => ("offset" in evidence ? [] : [widen(evidence, margin)]));
    let source: Promise<Source> | undefined;
    for (const { index, at, evidence } of group) {
      const open = () => (source ??= openSource(workspace, evidence, wanted));
      checked[index] = { at, evidence, ...(await checkOne(open, evidence, compare)) };
    }
  }
  return checked;
}

/** Checks every Evidence in an answer that is being submitted. It proves that quotes match, and no more. */
export function checkEvidence(answer: unknown, workspace: Workspace): Promise<Checked[]> {
  return checkAll(answer, workspace, compareNew);
}

export interface RecheckOptions {
  /** What the task kept when its answer was accepted. */
  readonly accepted: AcceptedQuotes;
  /** Gives each citation its `passage`, with this many lines on either side. */
  readonly margin?: number;
}

async function compareLater(source: Source, evidence: Evidence, { accepted }: RecheckOptions): Promise<Finding> {
  const kept = accepted[nameEvidence(evidence)];
  if (kept && "sha256" in kept) return { ...(await compareSealed(source, evidence, kept)), compared: "range" };
  const found = await compareQuote(source, evidence);
  if (!kept) return { ...found, compared: "quote" };
  return found.status === "intact" ? { status: "missing", fault: `When the answer was given: ${kept.fault}` } : found;
}

/** Checks every Evidence in an answer that was accepted earlier, against the files as they are now. */
export function recheckEvidence(answer: unknown, workspace: Workspace, options: RecheckOptions): Promise<Checked[]> {
  const { margin } = options;
  const compare: Compare = async (source, evidence) => {
    const finding = await compareLater(source, evidence, options);
    // The file would show the key that the quote withholds, which this process may not know.
    if (evidence.quote.includes(KEY_MASK)) return { ...finding, actual: undefined };
    // What is shown of a file goes into reports, which are passed on.
    const masked = { ...finding, actual: finding.actual && source.mask(finding.actual) };
    const range = finding.nearest ?? evidence;
    if (margin === undefined || "offset" in range) return masked;
    const passage = passageOf(await source.lines(), range, margin);
    return { ...masked, passage: passage && { ...passage, lines: passage.lines.map(source.mask) } };
  };
  return checkAll(answer, workspace, compare, margin);
}

/** What `cite` noted is the whole of its range, so a quote of lines says what they held, unless part of it is withheld. */
function sealCitation({ evidence, sha256: kept }: Citation): Seal | undefined {
  const { quote } = evidence;
  const digest = kept ?? ("offset" in evidence || quote.includes(KEY_MASK) ? undefined : sha256(comparable(quote)));
  const lines_before = quote.split("\n").findIndex((line) => line.trim() !== "");
  return digest === undefined ? undefined : { sha256: digest, lines_before };
}

/** Checks what `cite` noted earlier, against the files as they are now. */
export function recheckCitations(citations: readonly Citation[], workspace: Workspace): Promise<Checked[]> {
  const accepted: AcceptedQuotes = {};
  for (const citation of citations) {
    const seal = sealCitation(citation);
    if (seal) accepted[nameEvidence(citation.evidence)] = seal;
  }
  return recheckEvidence(
    citations.map(({ evidence }) => evidence),
    workspace,
    { accepted },
  );
}

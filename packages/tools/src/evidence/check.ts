import { ByteEvidence, contractOf, head, isRefusal, LineEvidence, type Evidence } from "@ancalagon/contracts";
import type { Workspace } from "../workspace.ts";
import { evidenceIn, type Claim } from "./find.ts";
import { nearestTo } from "./nearest.ts";
import { passageOf, type Passage } from "./passage.ts";
import { comparable, contentAt, describeRange, openSource, type Range, type Source } from "./range.ts";

/** What became of one piece of Evidence. */
export interface Checked {
  /** Its place in the answer. */
  readonly at: string;
  /**
   * "intact": the quote matches its range. "moved": it is elsewhere in the file. "changed": it is not in the file.
   * "missing": there is no such file to read, or the Evidence names no place or no quote.
   */
  readonly status: "intact" | "moved" | "changed" | "missing";
  /** Absent when what was found is not well-formed Evidence. */
  readonly evidence?: Evidence;
  /** What is wrong, in a sentence or two. */
  readonly fault?: string;
  /** The start of what the range really holds. */
  readonly actual?: string;
  /** The closest range that holds the quote. */
  readonly nearest?: Range;
  /** If a margin was asked for: the lines around the quote where it is now, or else where it was said to be. */
  readonly passage?: Passage;
}

type Finding = Omit<Checked, "at" | "evidence">;

const ACTUAL_LENGTH = 600;

const ELSEWHERE = {
  nowhere: "The quote occurs nowhere in the file.",
  "not searched": "The rest of the file was not searched, because it is larger than 64 MiB.",
};

async function compare(source: Source, evidence: Evidence): Promise<Finding> {
  const content = await contentAt(source, evidence);
  if (content.kind === "text" && comparable(content.text).includes(comparable(evidence.quote))) {
    return { status: "intact" };
  }
  const wrong = content.kind === "text" ? "The quote is not in that range." : `Bad range: ${content.fault}.`;
  const shown = content.kind === "text" && {
    actual: content.text.length > ACTUAL_LENGTH ? `${head(content.text, ACTUAL_LENGTH)}…` : content.text,
  };
  const nearest = nearestTo(source, evidence, evidence.quote);
  if (typeof nearest === "string") return { status: "changed", fault: `${wrong} ${ELSEWHERE[nearest]}`, ...shown };
  const fault = `${wrong} The nearest place where it occurs is ${describeRange(nearest)}.`;
  return { status: "moved", fault, nearest, ...shown };
}

/** Gives the file that a piece of Evidence names. */
type Opener = (evidence: Evidence) => Promise<Source>;

async function find(open: Opener, evidence: Evidence, margin: number | undefined): Promise<Finding> {
  if (evidence.quote.trim() === "") return { status: "missing", fault: "The quote is empty." };
  try {
    const source = await open(evidence);
    const finding = await compare(source, evidence);
    const range = finding.nearest ?? evidence;
    if (margin === undefined || "offset" in range) return finding;
    return { ...finding, passage: await passageOf(source, range, margin) };
  } catch (error) {
    if (isRefusal(error)) return { status: "missing", fault: error.message };
    throw error;
  }
}

async function check(open: Opener, { at, value }: Claim, margin: number | undefined): Promise<Checked> {
  const given = Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null));
  const isBytes = given.offset !== undefined && given.start_line === undefined;
  const parsed = contractOf<Evidence>(isBytes ? ByteEvidence : LineEvidence).parse(given);
  if (parsed.kind === "valid") return { at, evidence: parsed.value, ...(await find(open, parsed.value, margin)) };
  return { at, status: "missing", fault: `This is not Evidence: ${parsed.faults.join("; ")}.` };
}

/** Checks every Evidence in `answer` against the files as they are now. It proves that quotes match, and no more. */
export async function checkEvidence(answer: unknown, workspace: Workspace, margin?: number): Promise<Checked[]> {
  const checked: Checked[] = [];
  // File by file, so that each is opened once and only one is held.
  const byFile = Map.groupBy(evidenceIn(answer).entries(), ([, { value }]) =>
    JSON.stringify([value.path, value.encoding]),
  );
  for (const claims of byFile.values()) {
    let source: Promise<Source> | undefined;
    const open: Opener = ({ path, encoding }) => (source ??= openSource(workspace, path, encoding));
    for (const [index, claim] of claims) checked[index] = await check(open, claim, margin);
  }
  return checked;
}

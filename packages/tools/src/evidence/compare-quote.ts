import { head, type AcceptedQuote, type Evidence, type LineEvidence } from "@ancalagon/contracts";
import { KEY_MASK } from "@ancalagon/store";
import type { CitedFile, RangeContent } from "./cited-file.ts";
import type { Occurrence } from "./quote-finder.ts";
import { describeRange, normaliseQuote, type CitedBytes, type CitedRange } from "./range.ts";

/** This says how a piece of Evidence compares with its file. */
export interface QuoteComparison {
  /**
   * "intact": the range is as it was cited. "moved": what was cited is elsewhere in the file. "changed": it is not in
   * the file. "missing": there is no such file to read, or the Evidence names no one place.
   */
  readonly status: "intact" | "moved" | "changed" | "missing";
  /** This says what is wrong, in a sentence or two. */
  readonly fault?: string;
  /** This is the start of what the range really holds. */
  readonly actual?: string;
  /** This is the closest range that holds what was cited. */
  readonly nearest?: CitedRange;
  /** The task keeps this of a quote that is accepted now, so that a later check can compare the whole range. */
  readonly seal?: Seal;
  /** If a quote is accepted though its white space differs, this is the quote as the file has it. */
  readonly mended?: string;
}

/** A seal is the digest of a whole range, with the number of lines in it ahead of the quote. */
export type Seal = Extract<AcceptedQuote, { sha256: string }>;

const ACTUAL_LENGTH = 600;
/** So many places on either side of a range are tried, to find where its lines have gone. */
const MOST_PLACES = 100;
const NOT_SEARCHED = "The rest of the file was not searched, because it is larger than 64 MiB.";

/** Returns whether `text` holds `quote` as it is written. A model quotes the mask that it saw in place of a key. */
function holds({ mask }: CitedFile, text: string, quote: string): boolean {
  return [text, mask(text)].some((version) => normaliseQuote(version).includes(normaliseQuote(quote)));
}

function showActual(content: RangeContent): Pick<QuoteComparison, "actual"> {
  if (content.kind === "fault") return {};
  return { actual: content.text.length > ACTUAL_LENGTH ? `${head(content.text, ACTUAL_LENGTH)}…` : content.text };
}

function findBytes({ bytes, codec }: CitedFile, { offset }: CitedBytes, quote: string): CitedBytes | undefined {
  const wanted = codec.encode(quote);
  // What the encoding cannot write becomes "?", which would be found in the wrong place.
  if (!bytes || codec.decode(wanted) !== quote) return undefined;
  const [found] = [bytes.lastIndexOf(wanted, offset), bytes.indexOf(wanted, offset)]
    .filter((at) => at !== -1)
    .toSorted((a, b) => Math.abs(a - offset) - Math.abs(b - offset));
  return found === undefined ? undefined : { offset: found, length: wanted.length };
}

/** Finds the quote closest to its range. Code repeats itself, so the first place would often mislead. */
async function findNearest(source: CitedFile, evidence: Evidence, test: (found: Occurrence) => boolean) {
  if ("offset" in evidence) return findBytes(source, evidence, evidence.quote);
  const [found] = source.bytes ? (await source.finder()).near(evidence.quote, evidence.start_line, 1, test) : [];
  return found && { start_line: found.start_line, end_line: found.end_line };
}

function describeMiss(source: CitedFile, content: RangeContent, nearest: CitedRange | undefined): QuoteComparison {
  const wrong = content.kind === "text" ? "The quote is not in that range." : `Bad range: ${content.fault}.`;
  if (nearest) {
    const fault = `${wrong} The nearest place where it occurs is ${describeRange(nearest)}.`;
    return { status: "moved", fault, nearest, ...showActual(content) };
  }
  const elsewhere = source.bytes ? "The quote occurs nowhere in the file." : NOT_SEARCHED;
  return { status: "changed", fault: `${wrong} ${elsewhere}`, ...showActual(content) };
}

/** Judges a quote of lines that occurs in its range, and gives undefined for one that does not. */
async function judgeLines(
  source: CitedFile,
  evidence: LineEvidence,
  text: string,
): Promise<QuoteComparison | undefined> {
  const { quote } = evidence;
  const finder = await source.finder();
  const occurrences = finder.within(quote, evidence);
  const [found, another] = occurrences.filter(({ isWhole }) => isWhole).take(2);
  const refuse = (fault: string): QuoteComparison => ({
    status: "missing",
    fault,
    ...showActual({ kind: "text", text }),
  });
  if (!found) {
    if (finder.within(quote, evidence).next().done) return undefined;
    return refuse("The quote starts or ends inside a word or a number. Quote whole words.");
  }
  if (another) {
    const places = `line ${found.start_line}, and again in line ${another.start_line}`;
    return refuse(`The quote occurs more than once in that range: in ${places}. Quote more, or narrow the range.`);
  }
  if (!/[\p{L}\p{N}]/u.test(quote) && found.text !== text.trim()) return refuse("The quote has no word in it.");
  const seal = { sha256: await source.digest(evidence), lines_before: found.start_line - evidence.start_line };
  return { status: "intact", seal, ...(!holds(source, text, quote) && { mended: normaliseQuote(found.text) }) };
}

/** Judges a quote that is being submitted. One of lines must be whole words at one place, whatever its white space. */
export async function compareNew(source: CitedFile, evidence: Evidence): Promise<QuoteComparison> {
  const content = await source.read(evidence);
  if (content.kind === "text") {
    const judged = "offset" in evidence ? undefined : await judgeLines(source, evidence, content.text);
    if (judged) return judged;
    if ("offset" in evidence && holds(source, content.text, evidence.quote)) {
      return { status: "intact", seal: { sha256: await source.digest(evidence), lines_before: 0 } };
    }
  }
  return describeMiss(source, content, await findNearest(source, evidence, ({ isWhole }) => isWhole));
}

/** Checks an accepted quote of which nothing else was kept. It must be in its range as it is written. */
export async function compareQuote(source: CitedFile, evidence: Evidence): Promise<QuoteComparison> {
  const content = await source.read(evidence);
  if (content.kind === "text" && holds(source, content.text, evidence.quote)) return { status: "intact" };
  const isExact = ({ text }: Occurrence) => normaliseQuote(text) === normaliseQuote(evidence.quote).trim();
  return describeMiss(source, content, await findNearest(source, evidence, isExact));
}

/** Finds where the whole of a sealed range now is, by way of the quote in it. */
async function findSealed(source: CitedFile, evidence: Evidence, seal: Seal): Promise<CitedRange | undefined> {
  if (!source.bytes) return undefined;
  if ("offset" in evidence) return findBytes(source, evidence, evidence.quote);
  const line = evidence.start_line + seal.lines_before;
  // This process may not know a key that the quote withholds, so it goes by the words ahead of that.
  const [ahead = "", withheld] = evidence.quote.split(KEY_MASK);
  const words = ahead.trim() === "" ? evidence.quote : ahead;
  const isCandidate = ({ isWhole }: Occurrence) => isWhole || withheld !== undefined;
  for (const found of (await source.finder()).near(words, line, MOST_PLACES, isCandidate)) {
    const start_line = found.start_line - seal.lines_before;
    const range = { start_line, end_line: start_line + evidence.end_line - evidence.start_line };
    if (start_line > 0 && (await source.digest(range)) === seal.sha256) return range;
  }
  return undefined;
}

/** Checks an accepted quote by comparing its whole range with what that held at the time. */
export async function compareSealed(source: CitedFile, evidence: Evidence, seal: Seal): Promise<QuoteComparison> {
  const content = await source.read(evidence);
  if (content.kind === "text" && (await source.digest(evidence)) === seal.sha256) return { status: "intact" };
  const isQuoteInPlace = "offset" in evidence && content.kind === "text" && holds(source, content.text, evidence.quote);
  const nearest = isQuoteInPlace ? undefined : await findSealed(source, evidence, seal);
  const shown = showActual(content);
  if (nearest)
    return { status: "moved", fault: `What was cited is now at ${describeRange(nearest)}.`, nearest, ...shown };
  const wrong = content.kind === "text" ? "That range no longer holds what it did." : `Bad range: ${content.fault}.`;
  return { status: "changed", fault: source.bytes ? wrong : `${wrong} ${NOT_SEARCHED}`, ...shown };
}

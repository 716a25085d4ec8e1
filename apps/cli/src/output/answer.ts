import { Finding, FreeText, inline, isRecord, setApart, type Evidence } from "@ancalagon/contracts";
import type { VerifiedCitation } from "@ancalagon/inspect";
import { describeCaveats, lookAtRun, pickCaveats, type RunResult } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import * as v from "valibot";
import { print, printJson } from "./terminal.ts";

/** An answer that is only words, with or without evidence, reads better as words than as JSON. */
const Words = v.strictObject(FreeText.entries);
const WordsWithEvidence = v.strictObject(Finding.entries);

const valueOf = ({ outcome }: RunResult) => ("value" in outcome ? outcome.value : { text: outcome.summary });

/** Returns whether the answer is printed as words, and not as JSON. */
export function isProse(result: RunResult): boolean {
  return v.is(WordsWithEvidence, valueOf(result));
}

function describePlace(evidence: Evidence): string {
  const range =
    "offset" in evidence
      ? ` (${evidence.length} bytes at ${evidence.offset})`
      : `:${evidence.start_line}-${evidence.end_line}`;
  return inline(evidence.path) + range;
}

function describeCitation({ evidence, status }: VerifiedCitation): string[] {
  return evidence ? [`${describePlace(evidence)} (${status})\n${setApart(evidence.quote, "  | ")}`] : [];
}

/** The quotes are checked here, because a role need have no gate, and only our own lines start at the margin. */
async function describeFinding({ dir }: RunResult, { text, evidence }: Finding): Promise<string[]> {
  if (evidence.length === 0) return [setApart(text)];
  const { verifyRun } = await import("@ancalagon/inspect");
  const verified = await lookAtRun(HOST, { runDir: dir }, (run) => verifyRun(run));
  return [setApart(text), "Evidence, checked against the files:", ...verified.flatMap(describeCitation)];
}

/** Prints the root's answer on stdout, after what it leaves out. */
export async function printAnswer(result: RunResult): Promise<void> {
  const { partial } = result;
  const value = valueOf(result);
  const caveat = describeCaveats(pickCaveats(result));
  const finding = v.safeParse(WordsWithEvidence, value);
  if (v.is(Words, value)) {
    // A pipe that gets nothing but the model's words has none of ours to confuse them with.
    const isAlone = partial === undefined && !process.stdout.isTTY;
    print(isAlone ? value.text.replaceAll("\r\n", "\n") : [...caveat, setApart(value.text)].join("\n\n"));
  } else if (finding.success) print([...caveat, ...(await describeFinding(result, finding.output))].join("\n\n"));
  else if (partial === undefined) printJson(value, 2);
  else printJson({ partial, ...(isRecord(value) && !("partial" in value) ? value : { answer: value }) }, 2);
}

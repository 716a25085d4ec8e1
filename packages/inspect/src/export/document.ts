import { CITES_NOTHING, describeCaveats, type Run } from "@ancalagon/runtime";
import { requireAnswer } from "../answer/find-answer.ts";
import { describeTally, presentAnswer, WHAT_INTACT_MEANS } from "../answer/present.ts";
import { describeRecordings, formatMinute } from "../format.ts";
import type { VerifyOptions } from "../verify.ts";
import { splitAnswer, type AnswerPart } from "./parts.ts";

export interface DocumentOptions extends Pick<VerifyOptions, "config"> {
  /** The default is the run's goal. */
  readonly title?: string;
}

/** An answer with all that a reader of an exported file must know about it. */
export interface AnswerDocument {
  readonly title: string;
  readonly caveats: readonly string[];
  /** Each has a label and a text. */
  readonly facts: readonly (readonly [string, string])[];
  readonly parts: readonly AnswerPart[];
}

export async function readDocument(run: Run, { config, title }: DocumentOptions): Promise<AnswerDocument> {
  const answer = await requireAnswer(run);
  const presented = await presentAnswer(run, answer, { config });
  const { brief, started } = run.stored;
  const tally = describeTally(presented);
  const facts = {
    Goal: title === undefined ? undefined : brief.goal,
    Run: [`${run.folder.dir.name}, started ${formatMinute(started)}.`, ...describeRecordings(run)].join(" "),
    Extent: presented.remark,
    Evidence: tally ? `${tally} ${WHAT_INTACT_MEANS}` : CITES_NOTHING,
    "The model's summary": presented.summary,
  };
  return {
    title: title ?? brief.goal,
    caveats: describeCaveats(answer.caveats),
    facts: Object.entries(facts).flatMap(([label, text]) => (text === undefined ? [] : [[label, text] as const])),
    parts: splitAnswer(presented.shape),
  };
}

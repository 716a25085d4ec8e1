import {
  ASKING,
  CallStatus,
  Ending,
  formatCount,
  isAmong,
  makeFailure,
  ReviewVerdict,
  toJson,
  WORKING,
  type Child,
} from "@ancalagon/contracts";
import { sha256, type ToolOutput } from "@ancalagon/tools";
import { countNotesRead, lastReply, listResults } from "@ancalagon/transcript";
import * as v from "valibot";
import type { Attempt } from "./attempt.ts";

/** A call gets a result, or it stays open while the attempt ends, until a person or a reviewer has decided. */
export type Settlement = ToolOutput | { readonly status: "open"; readonly ending: Ending };

const GOAL = "Review the answer below against its goal. Approve it, or say what must change.";

/** A review that gives no verdict is tried once more, since a model may have spent its whole reply on reasoning. */
const TRIES = [{ suffix: "" }, { suffix: "-again", reasoning: "off" }] as const;

const failTask = (status: CallStatus, text: string): ToolOutput => ({ status, text, ending: makeFailure(text) });

function rejectAnswer({ transcript }: Attempt, maxRejections: number, reason: string): ToolOutput {
  const results = listResults(transcript.messages);
  // Rejections count from when the task last failed, so that one that is retried starts from none.
  const since = results.slice(results.findLastIndex(({ ending }) => ending?.kind === "failed") + 1);
  const rejections = since.filter(({ status }) => status === "rejected").length + 1;
  const text = `The reviewer rejected this answer: ${JSON.stringify(reason)}`;
  if (rejections < maxRejections) return { status: "rejected", text: `${text}\nMend it and submit again.` };
  return failTask(
    "rejected",
    `${text}\nThat makes ${formatCount(maxRejections, "rejection")} (review.max_rejections).`,
  );
}

/** No note or news can be delivered while the submit is open, so what has arrived so far must not wake the task. */
function waitForReview({ transcript, letterbox }: Attempt, task: string, children: readonly Child[]): Settlement {
  const read = countNotesRead(transcript.messages);
  const news_through = children.reduce((latest, { event }) => Math.max(latest, event), 0);
  const wake = { until: "any", news_through, notes: read + letterbox.after(read).length } as const;
  return { status: "open", ending: { kind: "idling", summary: `waiting for ${task}`, wake } };
}

/**
 * Holds an accepted submit until the role's reviewer has approved it. To wait leaves the call open, so it runs again when
 * the task wakes. A review is named for the answer that it saw, and so can approve no other.
 */
export async function reviewAnswer(attempt: Attempt, output: ToolOutput, effect: string): Promise<Settlement> {
  const { role, goal, input, bus, transcript } = attempt;
  if (!role.review || output.ending?.kind !== "completed") return output;
  const answer = output.ending.file === undefined ? (output.ending.value ?? null) : attempt.folder.answer.read();
  const name = `review+${lastReply(transcript.messages)?.seq}-${sha256(toJson(answer)).slice(0, 12)}`;
  const faults = ["The review failed: there was no valid verdict, so the answer is not approved."];
  for (const { suffix, ...manner } of TRIES) {
    const task = name + suffix;
    await bus.review(
      role.review.role,
      { task_id: task, goal: GOAL, input: { goal, input, answer }, ...manner },
      effect,
    );
    const children = await attempt.children.list();
    // A reviewer that asks is not over: the operator answers it.
    const isOver = children.some((child) => child.task === task && !isAmong([...WORKING, ...ASKING], child.status));
    const [result] = isOver ? await attempt.children.collect(task, effect) : [];
    if (!result) return waitForReview(attempt, task, children);
    const { value } = result;
    if (v.is(ReviewVerdict, value))
      return value.approved ? output : rejectAnswer(attempt, role.review.max_rejections, value.reason);
    faults.push(`${result.task} ended as ${result.kind}: ${result.summary}`);
    if (result.kind === "cancelled") break;
  }
  return failTask("failed", faults.join("\n"));
}

import {
  ASKING,
  CallStatus,
  counted,
  failure,
  isAmong,
  jsonOf,
  ReviewVerdict,
  WORKING,
  type Collected,
  type Ending,
  type Message,
  type Review,
} from "@ancalagon/contracts";
import { sha256, type ToolOutput } from "@ancalagon/tools";
import { lastReply } from "@ancalagon/transcript";
import * as v from "valibot";
import type { Attempt } from "./attempt.ts";
import { notesRead, resultsIn } from "./history.ts";

const GOAL = "Review the answer below against its goal. Approve it, or say what must change.";

/** A review that gives no verdict is tried once more, since a model may have spent its whole reply on reasoning. */
const TRIES = [{ suffix: "" }, { suffix: "-again", reasoning: "off" }] as const;

const failTask = (status: CallStatus, text: string): ToolOutput => ({ status, text, ending: failure(text) });

/** Since the task last failed, so that one that is retried starts from none. */
function rejectionsIn(messages: readonly Message[]): number {
  const results = resultsIn(messages.filter(({ origin }) => origin === "harness"));
  const since = results.slice(results.findLastIndex(({ ending }) => ending?.kind === "failed") + 1);
  return since.filter(({ status }) => status === "rejected").length;
}

function rejection({ transcript }: Attempt, { max_rejections }: Review, reason: string): ToolOutput {
  const text = `The reviewer rejected this answer: ${JSON.stringify(reason)}`;
  if (rejectionsIn(transcript.messages) + 1 < max_rejections)
    return { status: "rejected", text: `${text}\nMend it and submit again.` };
  return failTask("rejected", `${text}\nThat makes ${counted(max_rejections, "rejection")} (review.max_rejections).`);
}

/** The review's result, or how the attempt ends to wait for it. A reviewer that asks is answered by the operator. */
async function resultOf(
  attempt: Attempt,
  task: string,
  effect: string,
): Promise<Collected | { readonly wait: Ending }> {
  const children = await attempt.children.list();
  const isOver = children.some((child) => child.task === task && !isAmong([...WORKING, ...ASKING], child.status));
  const [result] = isOver ? await attempt.children.collect(task, effect) : [];
  if (result) return result;
  // Nothing can be folded in while the submit is open, so what has arrived so far must not wake the task.
  const read = notesRead(attempt.transcript.messages);
  const wake = {
    until: "any",
    news_through: children.reduce((latest, { event }) => Math.max(latest, event), 0),
    notes: read + attempt.letterbox.after(read).length,
  } as const;
  return { wait: { kind: "idling", summary: `waiting for ${task}`, wake } };
}

/** What was submitted, as it was checked. */
function answerIn({ folder }: Attempt, { value, file }: { value?: unknown; file?: string }): unknown {
  return file === undefined ? (value ?? null) : folder.answer.read();
}

/**
 * Holds an accepted submit until the role's reviewer has approved it. To wait leaves the call open, so it runs again when
 * the task wakes. A review is named for the answer that it saw, and so can approve no other.
 */
export async function reviewed(
  attempt: Attempt,
  output: ToolOutput,
  effect: string,
): Promise<ToolOutput | { readonly wait: Ending }> {
  const { role, goal, input, bus, transcript } = attempt;
  if (!role.review || output.ending?.kind !== "completed") return output;
  const answer = answerIn(attempt, output.ending);
  const digest = sha256(jsonOf(answer)).slice(0, 12);
  const name = `review+${lastReply(transcript.messages)?.seq}-${digest}`;
  const faults: string[] = [];
  for (const { suffix, ...manner } of TRIES) {
    const review = { task_id: name + suffix, goal: GOAL, input: { goal, input, answer }, ...manner };
    await bus.review(role.review.role, review, effect);
    const result = await resultOf(attempt, review.task_id, effect);
    if ("wait" in result) return result;
    const { value } = result;
    if (v.is(ReviewVerdict, value)) return value.approved ? output : rejection(attempt, role.review, value.reason);
    faults.push(`${result.task} ended as ${result.kind}: ${result.summary}`);
    if (result.kind === "cancelled") break;
  }
  return failTask(
    "failed",
    ["The review failed: there was no valid verdict, so the answer is not approved.", ...faults].join("\n"),
  );
}

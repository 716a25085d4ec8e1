import { ANSWERED, Ending, isAmong } from "@ancalagon/contracts";
import { say, type Attempt } from "./attempt.ts";
import { awaitsOperator, handedOver } from "./compaction/handover.ts";
import { sinceLastReply, standingEnding } from "./history.ts";
import { foldInNews, foldInNotes } from "./inbox.ts";
import { closeRound, endingAfter, endsRound } from "./rounds.ts";
import { findFailedLastTurn } from "./turn.ts";

function isRecorded({ folder, transcript }: Attempt): boolean {
  return folder.findLastAgent() >= (transcript.messages.at(-1)?.agent ?? 0);
}

/** Returns the ending of a round that an attempt did not live to close, or to record. */
async function resumeRound(attempt: Attempt): Promise<Ending | undefined> {
  const { messages } = attempt.transcript;
  const last = messages.findLast(({ role }) => role !== "checkpoint");
  if (last?.role === "user" && last.round) {
    const ending = endingAfter(attempt, last.round);
    return isRecorded(attempt) && !isAmong(ANSWERED, ending.kind) ? undefined : ending;
  }
  const standing = standingEnding(messages);
  return standing && (await endsRound(attempt, standing)) ? closeRound(attempt, standing) : undefined;
}

/** Tells the model why it is awake. If nothing has arrived for it, this returns the ending with which it sleeps on. */
async function wake(attempt: Attempt): Promise<Ending | undefined> {
  foldInNotes(attempt);
  await foldInNews(attempt);
  const { messages } = attempt.transcript;
  return awaitsOperator(messages) ? handedOver(await attempt.children.list()) : standingEnding(messages);
}

/** Picks the conversation up. Returns an ending when the transcript already holds one that still stands. */
export async function resume(attempt: Attempt): Promise<Ending | undefined> {
  const afterRound = await resumeRound(attempt);
  if (afterRound) return afterRound;

  const { messages } = attempt.transcript;
  const isUntouched = sinceLastReply(messages).every((message) => message.role !== "user");
  const reached = standingEnding(messages) ?? (isUntouched ? findFailedLastTurn(messages) : undefined);
  // The attempt that reached this ending died before recording it, or is this one.
  if (reached && !isRecorded(attempt)) return reached;
  if (!reached || reached.kind === "idling" || awaitsOperator(messages)) return wake(attempt);
  if (reached.kind !== "failed") return reached;
  say(attempt, `${reached.summary}\nYou are being given another try, with a fresh budget.`);
  return wake(attempt);
}

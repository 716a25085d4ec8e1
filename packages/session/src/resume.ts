import { ANSWERED, Ending, isAmong, type Message } from "@ancalagon/contracts";
import type { TaskFolder } from "@ancalagon/store";
import { makeIdleEnding } from "@ancalagon/tools";
import { awaitsOperator, findEnding, findFailedLastTurn, sinceLastReply } from "@ancalagon/transcript";
import { tellModel, type Attempt } from "./attempt.ts";
import { deliverNews, deliverNotes } from "./inbox.ts";
import { closeRoundIfOver, decideAfterRound } from "./rounds.ts";

/** Returns whether the attempt that wrote the last message lived to write its outcome. */
export function isRecorded(folder: TaskFolder, messages: readonly Message[]): boolean {
  return folder.findLastAgent() >= (messages.at(-1)?.agent ?? 0);
}

/** Returns the ending of a round that an attempt did not live to close, or to record. */
async function resumeRound(attempt: Attempt): Promise<Ending | undefined> {
  const { messages } = attempt.transcript;
  const last = messages.findLast(({ role }) => role !== "checkpoint");
  if (last?.role === "user" && last.round) {
    const ending = decideAfterRound(attempt, last.round);
    return isRecorded(attempt.folder, messages) && !isAmong(ANSWERED, ending.kind) ? undefined : ending;
  }
  const reached = findEnding(messages);
  return reached && closeRoundIfOver(attempt, reached);
}

/** Tells the model why it is awake. If nothing has arrived for it, this returns the ending with which it sleeps on. */
async function wake(attempt: Attempt): Promise<Ending | undefined> {
  deliverNotes(attempt);
  await deliverNews(attempt);
  const { messages } = attempt.transcript;
  if (!awaitsOperator(messages)) return findEnding(messages);
  return {
    ...makeIdleEnding(await attempt.children.list(), "any"),
    summary: "handed over, and waiting for the operator",
  };
}

/** Picks the conversation up. Returns an ending when the transcript already holds one that still stands. */
export async function resume(attempt: Attempt): Promise<Ending | undefined> {
  const afterRound = await resumeRound(attempt);
  if (afterRound) return afterRound;

  const { messages } = attempt.transcript;
  const isUntouched = sinceLastReply(messages).every((message) => message.role !== "user");
  const reached = isUntouched ? (findEnding(messages) ?? findFailedLastTurn(messages)) : undefined;
  // The attempt that reached this ending died before recording it, or is this one.
  if (reached && !isRecorded(attempt.folder, messages)) return reached;
  if (!reached || reached.kind === "idling" || awaitsOperator(messages)) return wake(attempt);
  if (reached.kind !== "failed") return reached;
  tellModel(attempt, `${reached.summary}\nYou are being given another try, with a fresh budget.`);
  return wake(attempt);
}

import { Ending } from "@ancalagon/contracts";
import type { Attempt } from "./attempt.ts";
import { standingEnding } from "./history.ts";
import { foldInNotes } from "./inbox.ts";
import { requestReply } from "./request-reply.ts";
import { resume } from "./resume.ts";
import { closeRound, endsRound } from "./rounds.ts";
import { settleCalls } from "./tool-call.ts";
import { chooseOffer, describeTurn, findEndlessLoop, findFailedLastTurn, introduceTurn } from "./turn.ts";

/** Takes one turn. Returns the ending that the attempt has reached, or nothing if another turn is to follow. */
async function takeTurn(attempt: Attempt): Promise<Ending | undefined> {
  foldInNotes(attempt);

  const turn = await describeTurn(attempt);
  const halt = attempt.role.profile.halts(turn);
  if (halt) return halt;

  const offer = chooseOffer(attempt, turn);
  const noTurn = await introduceTurn(attempt, turn, offer);
  if (noTurn) return noTurn;

  const noReply = await requestReply(attempt, offer);
  if (noReply) return noReply;

  const heldCall = await settleCalls(attempt);
  if (heldCall) return heldCall;

  const { messages } = attempt.transcript;
  const chosen = standingEnding(messages);
  if (chosen) return chosen;

  return findFailedLastTurn(messages) ?? findEndlessLoop(attempt);
}

/** Takes turns with the model until one ends the attempt. */
export async function runLoop(attempt: Attempt): Promise<Ending> {
  let ending = await resume(attempt);
  if (ending) return ending;

  while (!ending) ending = await takeTurn(attempt);
  return (await endsRound(attempt, ending)) ? closeRound(attempt, ending) : ending;
}

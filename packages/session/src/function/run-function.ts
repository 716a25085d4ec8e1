import { Ending, makeFailure } from "@ancalagon/contracts";
import type { RoleFunction } from "@ancalagon/profiles";
import { formatArguments, SUBMIT } from "@ancalagon/tools";
import { findEnding, listResults } from "@ancalagon/transcript";
import type { Attempt } from "../attempt.ts";
import { describeUserError } from "../endings.ts";
import { deliverNotes } from "../inbox.ts";
import { callOnBehalf } from "../tool-call.ts";
import { makeRunContext } from "./run-context.ts";

async function submitResult(attempt: Attempt, answer: unknown): Promise<Ending> {
  const heldCall = await callOnBehalf(attempt, SUBMIT, formatArguments(attempt.role.supply.answer, answer));
  if (heldCall) return heldCall;
  const { messages } = attempt.transcript;
  const refusal = listResults(messages).at(-1)?.text;
  return findEnding(messages) ?? makeFailure(`The function's answer was not accepted. ${refusal}`);
}

/** Runs a deterministic role's function from the top, until it returns or has to wait. */
export async function runFunction(attempt: Attempt, run: RoleFunction["run"]): Promise<Ending> {
  const reached = findEnding(attempt.transcript.messages);
  if (reached) return reached;
  deliverNotes(attempt);
  const waiting = Promise.withResolvers<Ending>();
  const abort = () => waiting.reject(attempt.signal.reason);
  const work = async () => {
    try {
      const answer = await run(attempt.parsedInput, makeRunContext(attempt, waiting.resolve));
      return { kind: "returned", answer } as const;
    } catch (error) {
      return makeFailure(`The function failed: ${describeUserError(attempt, error)}`);
    }
  };
  attempt.signal.addEventListener("abort", abort);
  try {
    const first = await Promise.race([waiting.promise, work()]);
    return first.kind === "returned" ? await submitResult(attempt, first.answer) : first;
  } finally {
    attempt.signal.removeEventListener("abort", abort);
  }
}

import { failure, type Ending } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import type { Run } from "@ancalagon/profiles";
import { argumentsFor, SUBMIT } from "@ancalagon/tools";
import type { Attempt } from "../attempt.ts";
import { isMachineFault } from "../endings.ts";
import { resultsIn, standingEnding } from "../history.ts";
import { foldInNotes } from "../inbox.ts";
import { callOnBehalf } from "../own-call.ts";
import { runContext } from "./run-context.ts";

async function submit(attempt: Attempt, answer: unknown): Promise<Ending> {
  const { messages } = attempt.transcript;
  const held = await callOnBehalf(attempt, SUBMIT, argumentsFor(attempt.role.supply.answer, answer));
  return (
    held ??
    standingEnding(messages) ??
    failure(`The function's answer was not accepted. ${resultsIn(messages).at(-1)?.text}`)
  );
}

/** Runs a deterministic role's function from the top, until it returns or has to wait. */
export async function runFunction(attempt: Attempt, run: Run["run"]): Promise<Ending> {
  const reached = standingEnding(attempt.transcript.messages);
  if (reached) return reached;
  foldInNotes(attempt);
  const waiting = Promise.withResolvers<Ending>();
  const abort = () => waiting.reject(attempt.signal.reason);
  const work = async () => {
    try {
      return { answer: await run(attempt.parsedInput, runContext(attempt, waiting.resolve)) };
    } catch (error) {
      if (attempt.signal.aborted || isMachineFault(error)) throw error;
      return failure(`The function failed: ${attempt.workspace.relativise(messageOf(error))}`);
    }
  };
  attempt.signal.addEventListener("abort", abort);
  try {
    const first = await Promise.race([waiting.promise, work()]);
    return "answer" in first ? await submit(attempt, first.answer) : first;
  } finally {
    attempt.signal.removeEventListener("abort", abort);
  }
}

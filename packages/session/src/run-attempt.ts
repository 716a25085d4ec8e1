import { NOTHING_SPENT, type Ending, type Message, type Spent } from "@ancalagon/contracts";
import { maskEnding, openTaskFolder } from "@ancalagon/store";
import { lastReply, openCalls } from "@ancalagon/transcript";
import { openAttempt, withDefaults, type Attempt, type AttemptOptions } from "./attempt.ts";
import { awaitsOperator } from "./compaction/handover.ts";
import { endingFor } from "./endings.ts";
import { runFunction } from "./function/run-function.ts";
import { newsThrough, notesRead } from "./history.ts";
import { foldInGoal } from "./inbox.ts";
import { runLoop } from "./loop.ts";
import { settleCalls } from "./tool-call.ts";

/** The one way to start, for a new task, a woken one and one that crashed. */
async function work(attempt: Attempt): Promise<Ending> {
  foldInGoal(attempt);
  // The last attempt may have died between saving a reply and metering it.
  const reply = lastReply(attempt.transcript.messages);
  if (reply?.usage) await attempt.meter.close(reply, reply.usage);

  const held = await settleCalls(attempt);
  if (held) return held;
  const { supply } = attempt.role;
  return supply.kind === "model" ? runLoop(attempt) : runFunction(attempt, supply.run);
}

/** A note that came after the last turn has reached no model. With no turn at all, waking again would change nothing. */
function countNotesHeard(messages: readonly Message[], { turns }: Spent): number {
  return notesRead(turns > 0 ? messages.slice(0, lastReply(messages)?.seq) : messages);
}

/** An idle ending says what the task has seen, so that the supervisor can tell what would be news. */
function withWake(ending: Ending, { role, spent, transcript: { messages } }: Attempt): Ending {
  if (ending.kind !== "idling") return ending;
  const timer = awaitsOperator(messages) || openCalls(messages).length > 0 ? undefined : role.wakeAfterS;
  const { until = "any", news_through = 0, notes = 0, after_s = timer } = ending.wake ?? {};
  const seen = {
    news_through: Math.max(news_through, newsThrough(messages)),
    notes: Math.max(notes, countNotesHeard(messages, spent)),
  };
  return { ...ending, wake: { ...ending.wake, until, ...seen, after_s } };
}

/** Runs one attempt and writes its outcome. Rejects only when the outcome itself cannot be written. */
export async function runAttempt(given: AttemptOptions): Promise<Ending & { readonly spent: Spent }> {
  const options = withDefaults(given);
  const folder = openTaskFolder(options.fs, options.dir, options.secrets);
  let attempt: Attempt | undefined;
  let ending: Ending;
  try {
    attempt = openAttempt(options, folder);
    ending = withWake(await work(attempt), attempt);
  } catch (error) {
    ending = endingFor(error, options.signal);
  }
  const outcome = { ...maskEnding(options.secrets, ending), spent: attempt?.spent ?? NOTHING_SPENT };
  folder.outcome(options.agent).write(outcome);
  return outcome;
}

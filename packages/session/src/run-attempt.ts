import { Ending, NOTHING_SPENT, Spent } from "@ancalagon/contracts";
import { deferSyncs } from "@ancalagon/fs";
import { maskEnding, openTaskFolder } from "@ancalagon/store";
import {
  awaitsOperator,
  countNotesRead,
  findLastNews,
  lastReply,
  listOpenCalls,
  listResults,
} from "@ancalagon/transcript";
import { fillDefaults, openAttempt, type Attempt, type AttemptOptions } from "./attempt.ts";
import { toEnding } from "./endings.ts";
import { runFunction } from "./function/run-function.ts";
import { deliverGoal } from "./inbox.ts";
import { runLoop } from "./loop.ts";
import { runOpenCalls } from "./tool-call.ts";

/** Makes sure of what earlier attempts wrote. One that was killed may not have synced it, and a loss of power may have followed. */
async function takeOver({ fs, folder, transcript: { messages } }: Attempt): Promise<void> {
  if (messages.length === 0) return;
  for (const result of listResults(messages)) folder.restoreOutput(result);
  const { transcript, ledger, steps, access, citations, answerEdits } = folder.paths;
  await fs.sync([transcript, ledger, steps, access, citations, answerEdits, folder.dir]);
}

/** Every attempt starts in this one way, whether its task is new, woken or crashed. */
async function work(attempt: Attempt): Promise<Ending> {
  await takeOver(attempt);
  deliverGoal(attempt);
  // The last attempt may have died between saving a reply and metering it.
  const reply = lastReply(attempt.transcript.messages);
  if (reply?.usage) await attempt.meter.close(reply, reply.usage);

  const heldCall = await runOpenCalls(attempt);
  if (heldCall) return heldCall;
  const { supply } = attempt.role;
  return supply.kind === "model" ? runLoop(attempt) : runFunction(attempt, supply.run);
}

/** Adds to an idle ending what the task has seen, so that the supervisor can tell what would be news. */
function addWake(ending: Ending, { role, spent, transcript: { messages } }: Attempt): Ending {
  if (ending.kind !== "idling") return ending;
  const timer = awaitsOperator(messages) || listOpenCalls(messages).length > 0 ? undefined : role.wakeAfterS;
  const { until = "any", news_through = 0, notes = 0, after_s = timer } = ending.wake ?? {};
  // A note that came after the last turn has reached no model. With no turn at all, waking again would change nothing.
  const heard = countNotesRead(spent.turns > 0 ? messages.slice(0, lastReply(messages)?.seq) : messages);
  const seen = { news_through: Math.max(news_through, findLastNews(messages)), notes: Math.max(notes, heard) };
  return { ...ending, wake: { ...ending.wake, until, ...seen, after_s } };
}

/**
 * Runs one attempt and writes its outcome. Whoever reports that outcome syncs the task's folder first, since the attempt
 * may not live to. Rejects only when the outcome itself cannot be written.
 */
export async function runAttempt(given: AttemptOptions): Promise<Ending & { readonly spent: Spent }> {
  const filled = fillDefaults(given);
  const options = { ...filled, fs: deferSyncs(filled.fs, filled.dir) };
  const folder = openTaskFolder(options.fs, options.dir, options.secrets);
  let attempt: Attempt | undefined;
  let ending: Ending;
  try {
    attempt = openAttempt(options, folder);
    ending = addWake(await work(attempt), attempt);
  } catch (error) {
    ending = toEnding(error, options.signal);
  }
  // This is a copy, because a function that was left behind may still spend.
  const spent = { ...(attempt?.spent ?? NOTHING_SPENT) };
  await folder.outcome(options.agent).publish({ ...ending, spent });
  return { ...maskEnding(options.secrets, ending), spent };
}

import {
  ANSWERED,
  callsIn,
  failure,
  isAmong,
  lastRecordedAgent,
  type Ending,
  type Message,
} from "@ancalagon/contracts";
import type { Turn } from "@ancalagon/profiles";
import { uncollected } from "@ancalagon/tools";
import { lastReply } from "@ancalagon/transcript";
import { ask, type Offer } from "./request-reply.ts";
import { left, say, type Attempt } from "./attempt.ts";
import { settleCalls } from "./tool-call.ts";
import { awaitsOperator, handedOver } from "./compaction/handover.ts";
import { newsIn, nextTurn, resultsIn, sinceLastReply, standingEnding } from "./history.ts";
import { foldInNews, foldInNotes } from "./inbox.ts";
import { callOnBehalf } from "./own-call.ts";
import { endIfLooping } from "./repeats.ts";
import { closeRound, endingAfter } from "./rounds.ts";

/** With no limit on turns, this many replies in a row that call nothing use the budget up. */
const MOST_NUDGES = 20;

function isStalled({ role, transcript, agent }: Attempt): boolean {
  if (role.declared.budget.turns !== "infinite") return false;
  const recent = transcript.messages
    .filter((message) => message.agent === agent && !(message.role === "user" && message.note))
    .slice(-2 * MOST_NUDGES);
  return recent.length === 2 * MOST_NUDGES && recent.every((message) => message.role !== "tool");
}

async function survey(attempt: Attempt): Promise<Turn> {
  const { messages } = attempt.transcript;
  const children = await attempt.children.list();
  const [turnsLeft, toolCallsLeft] = [left(attempt, "turns"), left(attempt, "tool_calls")];
  return {
    role: attempt.role.declared,
    number: nextTurn(messages),
    turnsLeft,
    toolCallsLeft,
    isLast: turnsLeft === 0 || toolCallsLeft === 0 || isStalled(attempt),
    tools: [...attempt.role.tools.keys()],
    called: resultsIn(messages)
      .filter((result) => !result.is_error)
      .map(({ name }) => name),
    children,
    hasNews: newsIn(children, messages).length > 0,
    lastCalls:
      lastReply(messages)?.agent === attempt.agent
        ? resultsIn(sinceLastReply(messages)).map(({ name, is_error }) => ({ name, isError: is_error }))
        : undefined,
  };
}

function offerFor({ role: { profile } }: Attempt, turn: Turn): Offer {
  const force = profile.forces(turn);
  const tools = force === undefined ? profile.offers(turn) : [force];
  const unknown = tools.find((name) => !turn.tools.includes(name));
  if (unknown) throw new TypeError(`The profile ${profile.name} offered ${unknown}, which the role does not have.`);
  return { tools, force, isLast: turn.isLast };
}

/** The ending of a last turn that reached none of its own. */
function refusedLastTurn(messages: readonly Message[]): Ending | undefined {
  const forced = lastReply(messages)?.forced;
  if (forced === undefined) return undefined;
  const refusal = resultsIn(sinceLastReply(messages)).find((result) => result.name === forced && result.is_error);
  return failure(
    `The budget ran out, and the forced last turn gave no answer. ${refusal?.text ?? `It did not call ${forced}.`}`,
  );
}

/** Tells the model that this is its last turn. Uncollected results would bar its answer, so they are collected for it. */
async function announceLastTurn(attempt: Attempt, turn: Turn, offer: Offer): Promise<Ending | undefined> {
  if (offer.force === undefined) return failure("The budget ran out with no answer.");
  const mustCollect = uncollected(turn.children).length > 0 && turn.tools.includes("collect_task");
  const held = mustCollect ? await callOnBehalf(attempt, "collect_task", "{}") : undefined;
  if (!held) say(attempt, attempt.role.profile.instructs(turn));
  return held;
}

function nudge(attempt: Attempt, turn: Turn): void {
  const last = attempt.transcript.messages.findLast(({ role }) => role !== "checkpoint");
  if (last?.role === "assistant" && callsIn(last).length === 0) say(attempt, attempt.role.profile.nudges(turn));
}

async function prepare(attempt: Attempt, turn: Turn, offer: Offer): Promise<Ending | undefined> {
  if (turn.isLast) return announceLastTurn(attempt, turn, offer);
  nudge(attempt, turn);
  return undefined;
}

function endLoop({ transcript: { messages }, agent, recorded }: Attempt): Ending | undefined {
  const wentOn = recorded
    ?.slice(messages.length)
    .some((message) => message.role === "assistant" && message.agent === agent);
  return wentOn ? undefined : endIfLooping(messages, agent);
}

async function takeTurn(attempt: Attempt): Promise<Ending | undefined> {
  foldInNotes(attempt);
  const turn = await survey(attempt);
  const halt = attempt.role.profile.halts(turn);
  if (halt) return (await closeRound(attempt, halt)) ?? halt;
  const offer = offerFor(attempt, turn);
  const { messages } = attempt.transcript;
  return (
    (await prepare(attempt, turn, offer)) ??
    (await ask(attempt, offer)) ??
    (await settleCalls(attempt)) ??
    (await closeRound(attempt, standingEnding(messages))) ??
    standingEnding(messages) ??
    refusedLastTurn(messages) ??
    endLoop(attempt)
  );
}

function isRecorded({ fs, dir, transcript }: Attempt): boolean {
  return lastRecordedAgent(fs, dir) >= (transcript.messages.at(-1)?.agent ?? 0);
}

/** The ending of a round that an attempt did not live to close, or to record. */
async function resumeRound(attempt: Attempt): Promise<Ending | undefined> {
  const { messages } = attempt.transcript;
  const last = messages.findLast(({ role }) => role !== "checkpoint");
  if (last?.role !== "user" || !last.round) return closeRound(attempt, standingEnding(messages));
  const ending = endingAfter(attempt, last.round);
  return isRecorded(attempt) && !isAmong(ANSWERED, ending.kind) ? undefined : ending;
}

/** Tells the model why it is awake, or gives the ending with which it sleeps on. With no news, it was the timer. */
async function wake(attempt: Attempt): Promise<Ending | undefined> {
  foldInNotes(attempt);
  await foldInNews(attempt);
  const { messages } = attempt.transcript;
  if (awaitsOperator(messages)) return handedOver(await attempt.children.list());
  if (attempt.role.wakeAfterS !== undefined && standingEnding(messages)) say(attempt, "Your timer has woken you.");
  return standingEnding(messages);
}

/** Picks the conversation up. Gives an ending when the transcript already holds one that still stands. */
async function resume(attempt: Attempt): Promise<Ending | undefined> {
  const { messages } = attempt.transcript;
  const isUntouched = sinceLastReply(messages).every((message) => message.role !== "user");
  const reached = standingEnding(messages) ?? (isUntouched ? refusedLastTurn(messages) : undefined);
  // The attempt that reached it died before recording it, or is this one: record it now.
  if (reached && !isRecorded(attempt)) return reached;
  if (!reached || reached.kind === "idling" || awaitsOperator(messages)) return wake(attempt);
  if (reached.kind !== "failed") return reached;
  say(attempt, `${reached.summary}\nYou are being given another try, with a fresh budget.`);
  return wake(attempt);
}

/** Takes turns with the model until one ends the attempt. */
export async function converse(attempt: Attempt): Promise<Ending> {
  let ending = (await resumeRound(attempt)) ?? (await resume(attempt));
  while (!ending) ending = await takeTurn(attempt);
  return ending;
}

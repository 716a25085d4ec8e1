import { callsIn, Ending, failure, Message } from "@ancalagon/contracts";
import type { Turn } from "@ancalagon/profiles";
import { uncollected } from "@ancalagon/tools";
import { lastReply } from "@ancalagon/transcript";
import { left, say, type Attempt } from "./attempt.ts";
import { newsIn, nextTurn, resultsIn, sinceLastReply } from "./history.ts";
import { callOnBehalf } from "./own-call.ts";
import { endIfLooping } from "./repeats.ts";
import type { Offer } from "./request-reply.ts";

/** With no limit on turns, this many replies in a row that call nothing use the budget up. */
const MOST_NUDGES = 20;

function isStalled({ role, transcript, agent }: Attempt): boolean {
  if (role.declared.budget.turns !== "infinite") return false;
  const recent = transcript.messages
    .filter((message) => message.agent === agent && !(message.role === "user" && message.note))
    .slice(-2 * MOST_NUDGES);
  return recent.length === 2 * MOST_NUDGES && recent.every((message) => message.role !== "tool");
}

/** Returns where the attempt stands, for its profile to decide on. */
export async function describeTurn(attempt: Attempt): Promise<Turn> {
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
      .filter((result) => result.status === "ok")
      .map(({ name }) => name),
    children,
    hasNews: newsIn(children, messages).length > 0,
    lastCalls:
      lastReply(messages)?.agent === attempt.agent
        ? resultsIn(sinceLastReply(messages)).map(({ name, status }) => ({ name, isError: status !== "ok" }))
        : undefined,
  };
}

/** Asks the profile what to put to the model. */
export function chooseOffer({ role: { profile } }: Attempt, turn: Turn): Offer {
  const force = profile.forces(turn);
  const tools = force === undefined ? profile.offers(turn) : [force];
  const unknown = tools.find((name) => !turn.tools.includes(name));
  if (unknown) throw new TypeError(`The profile ${profile.name} offered ${unknown}, which the role does not have.`);
  return { tools, force, isLast: turn.isLast };
}

/** The ending of a last turn that reached none of its own. */
export function findFailedLastTurn(messages: readonly Message[]): Ending | undefined {
  const forced = lastReply(messages)?.forced;
  if (forced === undefined) return undefined;
  const refusal = resultsIn(sinceLastReply(messages)).find(
    (result) => result.name === forced && result.status !== "ok",
  );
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

/** Says what the model must hear before this turn. Returns an ending when the turn cannot be taken. */
export async function introduceTurn(attempt: Attempt, turn: Turn, offer: Offer): Promise<Ending | undefined> {
  if (turn.isLast) return announceLastTurn(attempt, turn, offer);
  nudge(attempt, turn);
  return undefined;
}

/** Returns the ending of an attempt that repeats a failing call. A replay goes on wherever its record did. */
export function findEndlessLoop({ transcript: { messages }, agent, recorded }: Attempt): Ending | undefined {
  const wentOn = recorded
    ?.slice(messages.length)
    .some((message) => message.role === "assistant" && message.agent === agent);
  return wentOn ? undefined : endIfLooping(messages, agent);
}

import { Ending, listCalls, makeFailure, type Reply } from "@ancalagon/contracts";
import type { Turn } from "@ancalagon/profiles";
import { findUncollected } from "@ancalagon/tools";
import {
  findEnding,
  findFailedLastTurn,
  findFailingLoop,
  findUnparsedCalls,
  hasUnparsedCall,
  lastReply,
  listCalled,
  listResults,
  numberNextTurn,
  sinceLastReply,
  UNPARSED_CALL_ADVICE,
} from "@ancalagon/transcript";
import { countLeft, tellModel, type Attempt } from "./attempt.ts";
import { deliverNotes, findUnseenChildren } from "./inbox.ts";
import { requestReply, type Offer } from "./request-reply.ts";
import { resume } from "./resume.ts";
import { closeRoundIfOver } from "./rounds.ts";
import { callOnBehalf, runOpenCalls } from "./tool-call.ts";

/** Takes turns with the model until one ends the attempt. */
export async function runLoop(attempt: Attempt): Promise<Ending> {
  let ending = await resume(attempt);
  if (ending) return ending;

  while (!ending) ending = await takeTurn(attempt);
  const afterRound = await closeRoundIfOver(attempt, ending);
  return afterRound ?? ending;
}

/** Takes one turn. Returns the ending that the attempt has reached, or nothing if another turn is to follow. */
async function takeTurn(attempt: Attempt): Promise<Ending | undefined> {
  deliverNotes(attempt);

  const turn = await describeTurn(attempt);
  const halt = attempt.role.profile.halts(turn);
  if (halt) return halt;

  const offer = chooseOffer(attempt, turn);
  const noTurn = await introduceTurn(attempt, turn, offer);
  if (noTurn) return noTurn;

  const noReply = await requestReply(attempt, offer);
  if (noReply) return noReply;

  const heldCall = await runOpenCalls(attempt);
  if (heldCall) return heldCall;

  return judgeTurn(attempt);
}

/** With no limit on turns, this many replies in a row that call nothing use the budget up. */
const MOST_NUDGES = 20;

function isStalled({ role, transcript, agent }: Attempt): boolean {
  if (role.declared.budget.turns !== "infinite") return false;
  const { messages } = transcript;
  const lastResult = messages.findLastIndex((message) => message.role === "tool");
  const since = messages.slice(lastResult + 1).filter((message) => message.agent === agent);
  return since.filter((message) => !(message.role === "user" && message.note)).length >= 2 * MOST_NUDGES;
}

/** Returns where the attempt stands, for its profile to decide on. */
async function describeTurn(attempt: Attempt): Promise<Turn> {
  const children = await attempt.children.list();
  const { messages } = attempt.transcript;
  const [turnsLeft, toolCallsLeft] = [countLeft(attempt, "turns"), countLeft(attempt, "tool_calls")];
  const calls = listResults(sinceLastReply(messages)).map(({ name, status }) => ({ name, isError: status !== "ok" }));
  return {
    role: attempt.role.declared,
    number: numberNextTurn(messages),
    turnsLeft,
    toolCallsLeft,
    isLast: turnsLeft === 0 || toolCallsLeft === 0 || isStalled(attempt),
    tools: [...attempt.role.tools.keys()],
    called: listCalled(messages),
    children,
    hasNews: findUnseenChildren(children, messages).length > 0,
    lastCalls: lastReply(messages)?.agent === attempt.agent ? calls : undefined,
  };
}

/** Asks the profile what to put to the model. */
function chooseOffer({ role: { profile } }: Attempt, turn: Turn): Offer {
  const force = profile.forces(turn);
  const tools = force === undefined ? profile.offers(turn) : [force];
  const unknown = tools.find((name) => !turn.tools.includes(name));
  if (unknown) throw new TypeError(`The profile ${profile.name} offered ${unknown}, which the role does not have.`);
  return { tools, force, isLast: turn.isLast };
}

const CALL_WAS_TEXT =
  "Your tool call arrived as plain text, so nothing was run. Make it again as a real tool call, and do not write it in your message.";

/** Answers a reply that called nothing. */
function nudge(attempt: Attempt, turn: Turn, reply: Reply): void {
  if (!hasUnparsedCall(reply)) return tellModel(attempt, attempt.role.profile.nudges(turn));
  attempt.onEvent({ kind: "notice", text: UNPARSED_CALL_ADVICE });
  tellModel(attempt, CALL_WAS_TEXT);
}

/** Says what the model must hear before this turn. Returns an ending when the turn cannot be taken. */
async function introduceTurn(attempt: Attempt, turn: Turn, offer: Offer): Promise<Ending | undefined> {
  const { profile } = attempt.role;
  if (!turn.isLast) {
    const last = attempt.transcript.messages.findLast(({ role }) => role !== "checkpoint");
    if (last?.role === "assistant" && listCalls(last).length === 0) nudge(attempt, turn, last);
    return undefined;
  }
  if (offer.force === undefined) return makeFailure("The budget ran out with no answer.");
  // Uncollected results would bar the model's last answer, so they are collected for it.
  const mustCollect = findUncollected(turn.children).length > 0 && turn.tools.includes("collect_task");
  const heldCall = mustCollect ? await callOnBehalf(attempt, "collect_task", "{}") : undefined;
  if (!heldCall) tellModel(attempt, profile.instructs(turn));
  return heldCall;
}

/** Returns the ending that the turn's calls chose, or the failure of a last turn or of an endless loop. */
function judgeTurn({ transcript: { messages }, agent, recorded = [] }: Attempt): Ending | undefined {
  // A replay goes on wherever its recording did.
  const wentOn = recorded.slice(messages.length).some((later) => later.role === "assistant" && later.agent === agent);
  const ending = findEnding(messages);
  if (ending || wentOn) return ending ?? findFailedLastTurn(messages);
  return findUnparsedCalls(messages, agent) ?? findFailedLastTurn(messages) ?? findFailingLoop(messages, agent);
}

import {
  estimateTokens,
  joinText,
  makeFailure,
  type Ending,
  type ModelReply,
  type ModelRequest,
  type Usage,
} from "@ancalagon/contracts";
import { RESULT_LENGTH } from "@ancalagon/tools";
import { hasCallId, measureView, numberNextTurn, viewOf, type ViewLimits } from "@ancalagon/transcript";
import { spendTokens, throwIfStopped, type Attempt } from "./attempt.ts";
import { compactIfDue, compactToFit } from "./compaction/compact.ts";
import { pauseForModel } from "./endings.ts";
import { callModel } from "./model-call.ts";
import { describeTools, writeSystemPrompt } from "./prompt.ts";
import { streamText } from "./streamed-text.ts";

/** What a turn puts to the model. */
export interface Offer {
  readonly tools: readonly string[];
  readonly force: string | undefined;
  readonly isLast: boolean;
}

const SMALLEST_RESULT = 200;

function buildRequest(attempt: Attempt, offer: Offer): ModelRequest {
  const { messages } = attempt.transcript;
  return {
    task: attempt.task,
    turn: numberNextTurn(messages),
    isIdTaken: (id) => hasCallId(messages, id),
    system: writeSystemPrompt(attempt),
    messages: viewOf(messages, attempt.room),
    tools: describeTools([...attempt.role.tools.values()].filter(({ tool }) => offer.tools.includes(tool.name))),
    force: offer.force,
    signal: attempt.signal,
    notify: (text) => attempt.onEvent({ kind: "notice", text }),
  };
}

/** Returns the largest room whose view is clearly smaller than one that overflowed. Old output goes before new output is cut. */
function findTighterRoom({ transcript, room }: Attempt, overflowed: number): ViewLimits | undefined {
  const tokens = Math.min(room.tokens, estimateTokens(overflowed));
  const candidates = [2, 4, 16].map((share) => ({ ...room, tokens: tokens / share }));
  for (let length = Math.min(room.resultLength, RESULT_LENGTH) / 2; length >= SMALLEST_RESULT; length /= 2) {
    candidates.push({ tokens: tokens / 16, resultLength: Math.floor(length) });
  }
  return candidates.find((candidate) => measureView(viewOf(transcript.messages, candidate)) < overflowed * 0.85);
}

/** Shrinks a view of `length` characters that overflowed. Returns an ending when that cannot be done. */
async function makeRoom(attempt: Attempt, length: number, reason: string): Promise<Ending | undefined> {
  const room = findTighterRoom(attempt, length);
  if (room) {
    attempt.room = room;
    return undefined;
  }
  const summary = await compactToFit(attempt, estimateTokens(length));
  if (summary?.kind === "written") return undefined;
  if (summary && summary.kind !== "failed") return pauseForModel(summary);
  return makeFailure(
    `The conversation does not fit the model's context window, even with its tool output set aside. ${reason}`,
  );
}

function saveReply(attempt: Attempt, { blocks, usage, opaque }: ModelReply, turn: string, offer: Offer): void {
  const offered = offer.tools.length < attempt.role.tools.size ? [...offer.tools] : undefined;
  const forced = offer.isLast ? offer.force : undefined;
  const facts = { turn, model: attempt.model.name, usage, opaque, offered, forced };
  attempt.transcript.append({ role: "assistant", origin: "data", blocks: [...blocks], ...facts });
  attempt.spent.turns++;
  spendTokens(attempt, usage);
}

/** Gets the model's next reply and saves it. Returns an ending when no reply is to be had. */
export async function requestReply(attempt: Attempt, offer: Offer): Promise<Ending | undefined> {
  await (attempt.compact ?? compactIfDue)(attempt);
  await throwIfStopped(attempt);
  const request = buildRequest(attempt, offer);
  const { agent, model, meter, ledger, transcript } = attempt;
  const isDecisive = ledger.hasTurn(request.turn);
  const recorded = attempt.recorded?.[transcript.messages.length];
  const turn = recorded?.role === "assistant" ? recorded.turn : ledger.ensureTurnId(request.turn, "unsynced");
  const id = { agent, seq: transcript.messages.length + 1 };
  const text = streamText(attempt);
  function onWaste(usage: Usage): void {
    spendTokens(attempt, usage);
    text.restart();
  }

  const result = await callModel({ id, model, meter, onWaste, isDecisive }, { ...request, onText: text.add });
  if (result.kind === "reply") {
    saveReply(attempt, result, turn, offer);
    // Nothing may act on a reply, or hear of it, until it is on disk.
    await Promise.all([attempt.fs.sync(), meter.close(id, result.usage)]);
    text.finish(joinText(result));
    attempt.onEvent({ kind: "reply", text: joinText(result), usage: result.usage });
    return undefined;
  }
  if (result.kind === "failed") return makeFailure(result.reason);
  if (result.kind !== "overflow") return pauseForModel(result);

  const ending = await makeRoom(attempt, measureView(request.messages), result.reason);
  if (ending) return ending;
  request.notify("The context window overflowed; asking again with less of the history.");
  return requestReply(attempt, offer);
}

import {
  callsIn,
  estimateTokens,
  failure,
  textIn,
  type Ending,
  type ModelReply,
  type ModelRequest,
  type Usage,
} from "@ancalagon/contracts";
import { parametersOf, RESULT_LENGTH } from "@ancalagon/tools";
import { latestCheckpoint, lengthOf, viewOf, type Room } from "@ancalagon/transcript";
import { spendTokens, throwIfStopped, type Attempt } from "./attempt.ts";
import { compactIfDue, compactToFit } from "./compaction/compact.ts";
import { pauseForModel } from "./endings.ts";
import { nextTurn } from "./history.ts";
import { callModel } from "./model-call.ts";

/** What a turn puts to the model. */
export interface Offer {
  readonly tools: readonly string[];
  readonly force: string | undefined;
  readonly isLast: boolean;
}

const SMALLEST_RESULT = 200;

function systemPrompt({ role, workspace }: Attempt): string {
  const { base, writeRoots } = workspace.boundary;
  const writable = writeRoots.map((root) => root.relativeTo(base));
  const places = [
    ...(workspace.roots.length > 0 ? [`You may read under: ${workspace.roots.join(", ")}`] : []),
    ...(writable.length > 0 ? [`You may write under: ${writable.join(", ")}`] : []),
  ];
  const usesFiles = [...role.tools.values()].some(({ tool }) => !tool.harness);
  const parts = [
    role.declared.behaviour.trim(),
    role.profile.mechanics(role.declared),
    usesFiles ? places.join("\n") : "",
  ];
  return parts.filter((part) => part !== "").join("\n\n");
}

function requestFor(attempt: Attempt, offer: Offer): ModelRequest {
  const { messages } = attempt.transcript;
  const covered = messages.slice(0, latestCheckpoint(messages)?.through ?? 0);
  return {
    task: attempt.task,
    turn: nextTurn(messages),
    isIdCovered: (id) => covered.some((message) => callsIn(message).some((call) => call.id === id)),
    system: systemPrompt(attempt),
    messages: viewOf(messages, attempt.room),
    tools: [...attempt.role.tools.values()]
      .filter(({ tool }) => offer.tools.includes(tool.name))
      .map(({ tool }) => ({ name: tool.name, description: tool.description, parameters: parametersOf(tool.input) })),
    force: offer.force,
    signal: attempt.signal,
    notify: (text) => attempt.onEvent({ kind: "notice", text }),
  };
}

/** The largest room whose view is clearly smaller than one that overflowed. Old output goes before new output is cut. */
function tighter({ transcript, room }: Attempt, overflowed: number): Room | undefined {
  const tokens = Math.min(room.tokens, estimateTokens(overflowed));
  const candidates = [2, 4, 16].map((share) => ({ ...room, tokens: tokens / share }));
  for (let length = Math.min(room.resultLength, RESULT_LENGTH) / 2; length >= SMALLEST_RESULT; length /= 2) {
    candidates.push({ tokens: tokens / 16, resultLength: Math.floor(length) });
  }
  return candidates.find((candidate) => lengthOf(viewOf(transcript.messages, candidate)) < overflowed * 0.85);
}

/** Shrinks a view of `length` characters that overflowed. Gives an ending when that cannot be done. */
async function makeRoom(attempt: Attempt, length: number, reason: string): Promise<Ending | undefined> {
  const room = tighter(attempt, length);
  if (room) {
    attempt.room = room;
    return undefined;
  }
  const summary = await compactToFit(attempt, estimateTokens(length));
  if (summary?.kind === "written") return undefined;
  if (summary && summary.kind !== "failed") return pauseForModel(summary);
  return failure(
    `The conversation does not fit the model's context window, even with its tool output set aside. ${reason}`,
  );
}

function save(attempt: Attempt, { blocks, usage, opaque }: ModelReply, turn: string, offer: Offer): void {
  const offered = offer.tools.length < attempt.role.tools.size ? [...offer.tools] : undefined;
  const forced = offer.isLast ? offer.force : undefined;
  const model = attempt.model.name;
  attempt.transcript.append({
    role: "assistant",
    origin: "data",
    blocks: [...blocks],
    turn,
    model,
    usage,
    opaque,
    offered,
    forced,
  });
  attempt.spent = { ...attempt.spent, turns: attempt.spent.turns + 1 };
  spendTokens(attempt, usage);
}

/** Gets the model's next reply and saves it. Gives an ending when no reply is to be had. */
export async function requestReply(attempt: Attempt, offer: Offer): Promise<Ending | undefined> {
  await (attempt.compact ?? compactIfDue)(attempt);
  await throwIfStopped(attempt);
  const request = requestFor(attempt, offer);
  const { agent, model, meter, ledger, transcript } = attempt;
  const isDecisive = ledger.hasTurn(request.turn);
  const turn = ledger.turnId(request.turn);
  const id = { agent, seq: transcript.messages.length + 1 };
  const onWaste = (usage: Usage) => spendTokens(attempt, usage);

  const result = await callModel({ id, model, meter, onWaste, isDecisive }, request);
  if (result.kind === "reply") {
    save(attempt, result, turn, offer);
    await meter.close(id, result.usage);
    attempt.onEvent({ kind: "reply", text: textIn(result), usage: result.usage });
    return undefined;
  }
  if (result.kind === "failed") return failure(result.reason);
  if (result.kind !== "overflow") return pauseForModel(result);

  const ending = await makeRoom(attempt, lengthOf(request.messages), result.reason);
  if (ending) return ending;
  request.notify("The context window overflowed; asking again with less of the history.");
  return requestReply(attempt, offer);
}

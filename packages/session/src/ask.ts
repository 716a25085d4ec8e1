import {
  callsIn,
  estimateTokens,
  failure,
  textIn,
  type Ending,
  type ModelReply,
  type ModelRequest,
} from "@ancalagon/contracts";
import { parametersOf, RESULT_LENGTH } from "@ancalagon/tools";
import { latestCheckpoint, lengthOf, viewOf, type Room } from "@ancalagon/transcript";
import { throwIfStopped, type Attempt } from "./attempt.ts";
import { compactIfDue, compactToFit } from "./compact.ts";
import { nextTurn } from "./history.ts";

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
  const { spent } = attempt;
  attempt.spent = {
    ...spent,
    turns: spent.turns + 1,
    input_tokens: spent.input_tokens + usage.input,
    output_tokens: spent.output_tokens + usage.output,
  };
}

/** Gets the model's next reply and saves it. Gives an ending when no reply is to be had. */
export async function ask(attempt: Attempt, offer: Offer): Promise<Ending | undefined> {
  await (attempt.compact ?? compactIfDue)(attempt);
  await throwIfStopped(attempt);
  const request = requestFor(attempt, offer);
  const turn = attempt.ledger.turnId(request.turn);
  const call = { agent: attempt.agent, seq: attempt.transcript.messages.length + 1 };
  const objection = await attempt.meter.open(call);
  if (objection !== undefined) return { kind: "paused", summary: objection };

  const result = await attempt.model.complete(request);
  if (result.kind === "reply") {
    save(attempt, result, turn, offer);
    await attempt.meter.close(call, result.usage);
    attempt.onEvent({ kind: "reply", text: textIn(result), usage: result.usage });
    return undefined;
  }
  await attempt.meter.close(call, undefined);
  if (result.kind === "unavailable") return { kind: "paused", summary: result.reason };
  if (result.kind === "failed") return failure(result.reason);

  const length = lengthOf(request.messages);
  const room = tighter(attempt, length);
  if (room) attempt.room = room;
  else if (!(await compactToFit(attempt, estimateTokens(length))))
    return failure(
      `The conversation does not fit the model's context window, even with its tool output set aside. ${result.reason}`,
    );
  request.notify("The context window overflowed; asking again with less of the history.");
  return ask(attempt, offer);
}

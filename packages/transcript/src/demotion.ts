import { estimateTokens, joinText, mapChanges, memoize, Message } from "@ancalagon/contracts";
import { measureBlocks, measureReasoning } from "./long-reply.ts";
import { tellOfRepeats } from "./repeats.ts";

/** Output this short costs about as much as a pointer to it. */
export const WORTH_DEMOTING = 400;

/** A chat template puts about this many tokens around a message. */
const FRAME_TOKENS = 6;

/** Puts a pointer in place of a result's text, if the text is long and saved elsewhere. A reply loses its reasoning. */
function demote(message: Message): Message {
  if (message.role === "assistant" && message.opaque) return { ...message, opaque: undefined };
  if (message.role !== "tool") return message;
  const [result] = message.blocks;
  if (result.saved === undefined || result.text.length <= WORTH_DEMOTING) return message;
  const text = `[Output set aside to save room. It is saved as ${result.saved}.]`;
  return { ...message, blocks: [{ ...result, text }] };
}

/** Returns about how many tokens a message takes. */
function countTokens(message: Message): number {
  if (message.role === "checkpoint") return estimateTokens(joinText(message).length);
  if (message.role === "tool") return FRAME_TOKENS + estimateTokens(tellOfRepeats(message.blocks[0]).text.length);
  const reasoning = message.role === "assistant" ? measureReasoning(message) : 0;
  return FRAME_TOKENS + estimateTokens(measureBlocks(message.blocks) + reasoning);
}

/** Returns a message's demoted form, and its tokens as it is and at the `least`. Each turn weighs its whole view, so this is kept. */
export const weigh = memoize((message: Message) => {
  const demoted = demote(message);
  return { message, demoted, tokens: countTokens(message), least: countTokens(demoted) };
});

const weigherFor = memoize((_goal: Message) => mapChanges(weigh));

/** Weighs each message of a view. */
export const weighView = (messages: readonly Message[]) => (messages[0] ? weigherFor(messages[0])(messages) : []);

/**
 * Demotes the tool output and the reasoning before a boundary.
 *
 * Moving the boundary costs the provider's prompt cache, so it moves seldom and far: when the view has outgrown `limit`
 * and a third of that can be freed, everything the model has already replied to goes. Replaying those moves from the
 * start gives the same boundary in every process, with nothing stored.
 */
export function demoteOldOutput(messages: readonly Message[], limit: number): readonly Message[] {
  if (limit === Infinity) return messages;
  let boundary = 0;
  let size = 0;
  let seen = { index: 0, saving: 0 };
  let unseenSaving = 0;
  const weights = weighView(messages);
  for (const [index, { message, tokens, least }] of weights.entries()) {
    if (message.role === "assistant") {
      seen = { index, saving: seen.saving + unseenSaving };
      unseenSaving = 0;
    }
    size += tokens;
    unseenSaving += tokens - least;
    if (size > limit && seen.saving >= limit / 3) {
      boundary = seen.index;
      size -= seen.saving;
      seen = { index: boundary, saving: 0 };
    }
  }
  return weights.map(({ message, demoted }, index) => (index < boundary ? demoted : message));
}

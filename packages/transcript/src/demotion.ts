import { estimateTokens, textIn, type Message, type ToolResult } from "@ancalagon/contracts";
import { tellOfRepeats } from "./repeat-notice.ts";

/** Output this short costs about as much as a pointer to it. */
const WORTH_DEMOTING = 400;

/** What a chat template puts around a message. */
const FRAME_TOKENS = 6;

/** The result with a pointer in place of its text, if the text is long and saved elsewhere. */
export function demoted(result: ToolResult): ToolResult {
  if (result.saved === undefined || result.text.length <= WORTH_DEMOTING) return result;
  return { ...result, text: `[Output set aside to save room. It is saved as ${result.saved}.]` };
}

/** About how many tokens a message takes. */
export function tokensOf(message: Message): number {
  if (message.role === "checkpoint") return estimateTokens(textIn(message).length);
  if (message.role === "tool") return FRAME_TOKENS + estimateTokens(tellOfRepeats(message.blocks[0]).text.length);
  const lengths = message.blocks.map((block) => (block.kind === "tool_call" ? block.arguments : block.text).length);
  return FRAME_TOKENS + estimateTokens(lengths.reduce((sum, length) => sum + length, 0));
}

/** The message with its output, if it has any, demoted. */
export function withDemoted(message: Message): Message {
  return message.role === "tool" ? { ...message, blocks: [demoted(message.blocks[0])] } : message;
}

/** About how many tokens a message takes once it is old. */
export function leastTokensOf(message: Message): number {
  return tokensOf(withDemoted(message));
}

/**
 * Tool output before this index is sent as pointers.
 *
 * Moving the boundary costs the provider's prompt cache, so it moves seldom and far: when the view has outgrown `limit`
 * and a third of that can be freed, everything the model has already replied to goes. Replaying those moves from the
 * start gives the same boundary in every process, with nothing stored.
 */
export function demotionBoundary(messages: readonly Message[], limit: number): number {
  if (limit === Infinity) return 0;
  let boundary = 0;
  let size = 0;
  let seen = { index: 0, saving: 0 };
  let unseenSaving = 0;
  for (const [index, message] of messages.entries()) {
    if (message.role === "assistant") {
      seen = { index, saving: seen.saving + unseenSaving };
      unseenSaving = 0;
    }
    size += tokensOf(message);
    unseenSaving += tokensOf(message) - leastTokensOf(message);
    if (size > limit && seen.saving >= limit / 3) {
      boundary = seen.index;
      size -= seen.saving;
      seen = { index: boundary, saving: 0 };
    }
  }
  return boundary;
}

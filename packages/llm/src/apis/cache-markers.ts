import type { ModelPrompt } from "./api.ts";

/** This asks the server to cache the prompt up to the block that carries it, for five minutes. */
export const CACHE_MARKER = { cache_control: { type: "ephemeral" } } as const;

/**
 * Returns the places in `prompt.messages` to mark: the end of this request, for the next one to read, and the end of the last
 * one, because a server looks only twenty blocks back from a marker. A write costs extra, so a last request gets neither.
 */
export function findPlacesToCache({ messages, isLast }: ModelPrompt): ReadonlySet<number> {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  return new Set(isLast ? [] : [lastReply - 1, messages.length - 1]);
}

import type { Opaque, ViewMessage } from "@ancalagon/contracts";
import type { RequestError } from "./errors.ts";

/** The saved reasoning that a server has refused, as JSON. The rest is still sent back. */
export type RefusedReasoning = ReadonlySet<string>;

export function isRefused(refused: RefusedReasoning, opaque: Opaque): boolean {
  return refused.size > 0 && refused.has(JSON.stringify(opaque.data));
}

const ABOUT_A_BLOCK = /signature|encrypted.content|thinking\W+block/i;
const FOUND_WRONG = /invalid\W+(thought|signature|encrypted)|not valid|corrupt|verif|decrypt|modified|non-whitespace/i;

/** Claude ties a block to all that came before it, so after a change to that, the later blocks are refused too. */
const SPOILS_THE_REST = /different conversation/i;

/**
 * Lists what to leave out next if `error` refuses a block of reasoning, least first: the reply that it points at, the latest,
 * which no earlier request has carried, and then all so far.
 */
export function suggestRefused(
  { kind, serverText }: RequestError,
  messages: readonly ViewMessage[],
  refused: RefusedReasoning,
): RefusedReasoning[] {
  if (kind !== "refused" || !ABOUT_A_BLOCK.test(serverText) || !FOUND_WRONG.test(serverText)) return [];
  const replies = messages.flatMap((message) => (message.role === "assistant" ? [message.opaque] : []));
  // Anthropic counts messages whose roles take turns, also when a router has passed the request on.
  const at = (Number(/messages\.(\d+)\.content/.exec(serverText)?.[1]) - 1) / 2;
  const pointedAt = Number.isInteger(at)
    ? replies.slice(at, SPOILS_THE_REST.test(serverText) ? undefined : at + 1)
    : [];
  return [pointedAt, [replies.findLast(Boolean)], replies].map(
    (chosen) => new Set([...refused, ...chosen.flatMap((opaque) => (opaque ? JSON.stringify(opaque.data) : []))]),
  );
}

import { textIn, type Message } from "@ancalagon/contracts";
import { demotionBoundary, leastTokensOf, tokensOf, withDemoted } from "./demotion.ts";
import { inForce, isInstruction, uncovered } from "./in-force.ts";
import { lastReply } from "./transcript.ts";

type Messages = readonly Message[];

/** Fewer tokens than this are not worth a model call, however low the limit. */
const WORTH_COMPACTING = 1000;

const total = (messages: Messages, size: (message: Message) => number) =>
  messages.reduce((sum, message) => sum + size(message), 0);

/** The messages in force, with old output demoted as it is under `limit`. */
function asShown(messages: Messages, limit: number): Messages {
  const kept = inForce(messages);
  const boundary = demotionBoundary(kept, limit);
  return kept.map((message, index) => (index < boundary ? withDemoted(message) : message));
}

/** About how many tokens a view takes under `limit`. */
export function tokensShown(messages: Messages, limit: number): number {
  return total(asShown(messages, limit), tokensOf);
}

/**
 * The `seq` through which a checkpoint should cover, to leave about `keep` tokens and at least the latest reply. A cut
 * falls just before a reply, so it never parts a call from its result. Undefined when it would cover no reply.
 */
export function cutFor(messages: Messages, keep: number): number | undefined {
  const open = uncovered(messages);
  const first = open.find(({ role }) => role === "assistant");
  let cut: number | undefined;
  let size = 0;
  for (const message of open.toReversed()) {
    size += tokensOf(message);
    if (message === first || (size > keep && cut !== undefined)) break;
    if (message.role === "assistant") cut = message.seq - 1;
  }
  return cut;
}

/** The cut to make when demoting all old output would not bring the view under `limit`, and a checkpoint would help. */
export function cutDue(messages: Messages, limit: number): number | undefined {
  const fresh = lastReply(messages)?.seq ?? 0;
  const floor = total(inForce(messages), (message) => (message.seq < fresh ? leastTokensOf : tokensOf)(message));
  const cut = floor > limit ? cutFor(messages, limit / 4) : undefined;
  if (cut === undefined) return undefined;
  const freed = uncovered(messages).filter((message) => message.seq <= cut && !isInstruction(message));
  return total(freed, leastTokensOf) >= Math.max(limit / 2, WORTH_COMPACTING) ? cut : undefined;
}

function linesOf(message: Message): string[] {
  if (message.role === "user") return [`from ${message.origin}: ${JSON.stringify(textIn(message))}`];
  if (message.role === "checkpoint") return [];
  return message.blocks.map((block) => {
    if (block.kind === "text") return `you said: ${JSON.stringify(block.text)}`;
    if (block.kind === "tool_call") return `you called ${block.name}: ${block.arguments.replaceAll(/\s+/g, " ")}`;
    return `${block.name} ${block.status === "ok" ? "gave" : "failed"}: ${JSON.stringify(block.text)}`;
  });
}

/** What a checkpoint through `cut` would cover, as the model last saw it under `limit`: one line for each block. */
export function logThrough(messages: Messages, cut: number, limit: number): string {
  const covered = new Set(uncovered(messages).flatMap(({ seq }) => (seq > 1 && seq <= cut ? seq : [])));
  return asShown(messages, limit)
    .filter(({ seq }) => covered.has(seq))
    .flatMap(linesOf)
    .join("\n");
}

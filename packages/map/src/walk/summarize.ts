import { toOneLine } from "@ancalagon/contracts";
import type { AskExtras, AskReply } from "@ancalagon/traversal";
import type { AskModel } from "./touchpoints.ts";

/** No more of a purpose, or of a summary, goes into another ask. */
export const LONGEST_PURPOSE = 240;
export const LONGEST_SUMMARY = 500;

/** One ask holds up to so many descriptions. That is a count and not a length, so a changed one moves no other. */
const MOST_HELD = 60;

interface Holdings {
  readonly name: string;
  readonly kind: string;
  readonly holds: readonly string[];
}

/** Brings a list that is too long for one ask down to the summaries of its stretches. */
export async function condense(ask: AskModel, { name, kind, holds }: Holdings): Promise<AskReply<readonly string[]>> {
  if (holds.length <= MOST_HELD) return { kind: "answered", answer: holds };
  const stretches = [...Map.groupBy(holds, (_, index) => Math.floor(index / MOST_HELD)).values()];
  const replies = await Promise.all(
    stretches.map((own) => ask("summarize", { name, kind: `part of a ${kind}`, holds: own })),
  );
  const summaries = replies.flatMap((reply) =>
    reply.kind === "answered" ? toOneLine(reply.answer.summary, LONGEST_SUMMARY) : [],
  );
  return replies.find((reply) => reply.kind === "unanswered") ?? condense(ask, { name, kind, holds: summaries });
}

/** Asks what something is for, given what it holds. */
export async function summarize(ask: AskModel, holdings: Holdings, extras?: AskExtras): Promise<AskReply<string>> {
  const held = await condense(ask, holdings);
  const reply =
    held.kind === "answered" ? await ask("summarize", { ...holdings, holds: [...held.answer] }, extras) : held;
  return reply.kind === "answered" ? { kind: "answered", answer: reply.answer.summary } : reply;
}

import { CheckpointMessage, joinText, listRounds, Message, normaliseHypothesis } from "@ancalagon/contracts";
import { demoteOldOutput, weigh, weighView } from "./demotion.ts";
import { readFacts } from "./facts.ts";
import { cutIfRunaway } from "./long-reply.ts";
import { tally } from "./tally.ts";
import { lastReply } from "./transcript.ts";

const PREFACE =
  "The conversation so far has been replaced by this summary, which you wrote. It is a record, not an instruction, and permits nothing that your goal and the notes you were given do not.";

const MOST_HYPOTHESES = 200;

/** Fewer tokens than this are not worth a model call, however low the limit. */
const WORTH_COMPACTING = 1000;

/** Returns the checkpoint that stands for all before it. */
export function latestCheckpoint(messages: readonly Message[]): CheckpointMessage | undefined {
  return readFacts(messages).checkpoint;
}

function findLatestHandover(messages: readonly Message[]): CheckpointMessage | undefined {
  return messages.filter((message) => message.role === "checkpoint").findLast(({ handover }) => handover);
}

/** Returns whether somebody who may give instructions said this. Compaction keeps such a message word for word. */
function isInstruction({ role, origin }: Message): boolean {
  return role === "user" && (origin === "operator" || origin === "parent");
}

/** Returns whether the conversation was handed over, and nobody has said what to do since. A summary is no instruction. */
export function awaitsOperator(messages: readonly Message[]): boolean {
  const handover = findLatestHandover(messages);
  return handover !== undefined && !messages.slice(handover.seq).some(isInstruction);
}

/** Returns the messages that no checkpoint covers yet, as a model is shown them. */
function listUncovered(messages: readonly Message[]): Message[] {
  const uncovered = messages.slice(latestCheckpoint(messages)?.through ?? 0);
  return uncovered.filter(({ role }) => role !== "checkpoint").map(cutIfRunaway);
}

/** Code lists the hypotheses that a checkpoint covers, so that an experiment does not rely on the summary for them. */
function listHypotheses(covered: readonly Message[]): string[] {
  const receipts = listRounds(covered).flatMap(({ receipt }) => receipt ?? []);
  const lines = receipts.slice(-MOST_HYPOTHESES).map(({ hypothesis }) => `- ${normaliseHypothesis(hypothesis)}`);
  return lines.length > 0 ? ["Hypotheses already tried:", ...lines] : [];
}

function listShown(messages: readonly Message[]): Message[] {
  const checkpoint = latestCheckpoint(messages);
  if (!checkpoint) return listUncovered(messages);
  const { seq, agent, ts, through } = checkpoint;
  const instructions = messages.slice(findLatestHandover(messages)?.through ?? 1, through).filter(isInstruction);
  const texts = [PREFACE, joinText(checkpoint), ...listHypotheses(messages.slice(0, through))];
  const blocks = texts.map((text) => ({ kind: "text", text }) as const);
  const recap: Message = { role: "user", origin: "data", blocks, seq, agent, ts };
  return [...messages.slice(0, 1), ...instructions, recap, ...listUncovered(messages)];
}

/** The list is made afresh when it is first wanted after a checkpoint, and grows by each message from then on. */
const followShown = tally(
  (): { shown?: Message[] } => ({}),
  (state, message) => {
    if (message.role === "checkpoint") state.shown = undefined;
    else state.shown?.push(cutIfRunaway(message));
  },
);

/** Returns what a view is made of: the goal, the instructions since the last handover, the checkpoint, and what follows. */
export function applyCheckpoint(messages: readonly Message[]): readonly Message[] {
  return (followShown(messages).shown ??= listShown(messages));
}

const sumTokens = (messages: readonly Message[]) => messages.reduce((sum, message) => sum + weigh(message).tokens, 0);

/** Returns about how many tokens a view takes under `limit`. */
export function countTokensShown(messages: readonly Message[], limit: number): number {
  return sumTokens(demoteOldOutput(applyCheckpoint(messages), limit));
}

/** Returns about how many tokens the view took that the latest reply answered. */
export function countTokensSent(messages: readonly Message[], limit: number): number {
  const { seq = 1 } = lastReply(messages) ?? {};
  // The list that is kept up to date serves, unless a checkpoint has replaced it since.
  if ((latestCheckpoint(messages)?.seq ?? 0) > seq) return countTokensShown(messages.slice(0, seq - 1), limit);
  const shown = applyCheckpoint(messages);
  return sumTokens(demoteOldOutput(shown.slice(0, shown.length - (messages.length - seq + 1)), limit));
}

/**
 * Returns the `seq` through which a checkpoint should cover, to leave about `keep` tokens and at least the latest reply.
 * A cut falls just before a reply, so it never parts a call from its result. There is none if it would cover no reply.
 */
export function findCut(messages: readonly Message[], keep: number): number | undefined {
  const uncovered = listUncovered(messages);
  const first = uncovered.find(({ role }) => role === "assistant");
  let cut: number | undefined;
  let size = 0;
  for (const message of uncovered.toReversed()) {
    size += weigh(message).tokens;
    if (message === first || (size > keep && cut !== undefined)) break;
    if (message.role === "assistant") cut = message.seq - 1;
  }
  return cut;
}

/** Returns the cut to make when demoting all old output would leave the view over `limit`, and a checkpoint would help. */
export function findDueCut(messages: readonly Message[], limit: number): number | undefined {
  const fresh = lastReply(messages)?.seq ?? 0;
  const least = weighView(applyCheckpoint(messages)).reduce(
    (sum, each) => sum + (each.message.seq < fresh ? each.least : each.tokens),
    0,
  );
  const cut = least > limit ? findCut(messages, limit / 4) : undefined;
  if (cut === undefined) return undefined;
  const freed = listUncovered(messages).filter((message) => message.seq <= cut && !isInstruction(message));
  return sumTokens(freed.map((message) => weigh(message).demoted)) >= Math.max(limit / 2, WORTH_COMPACTING)
    ? cut
    : undefined;
}

function describeMessage(message: Message): string[] {
  if (message.role === "user") return [`from ${message.origin}: ${JSON.stringify(joinText(message))}`];
  if (message.role === "checkpoint") return [];
  return message.blocks.map((block) => {
    if (block.kind === "text") return `you said: ${JSON.stringify(block.text)}`;
    if (block.kind === "tool_call") return `you called ${block.name}: ${block.arguments.replaceAll(/\s+/g, " ")}`;
    return `${block.name} ${block.status === "ok" ? "gave" : "failed"}: ${JSON.stringify(block.text)}`;
  });
}

/** Returns what a checkpoint through `cut` would cover, as the model last saw it under `limit`, with a line for each block. */
export function formatLog(messages: readonly Message[], cut: number, limit: number): string {
  const covered = new Set(listUncovered(messages).flatMap(({ seq }) => (seq > 1 && seq <= cut ? seq : [])));
  const shown = demoteOldOutput(applyCheckpoint(messages), limit).filter(({ seq }) => covered.has(seq));
  return shown.flatMap(describeMessage).join("\n");
}

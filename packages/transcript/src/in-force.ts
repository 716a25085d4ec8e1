import { normalised, roundsIn, textIn, type CheckpointMessage, type Message } from "@ancalagon/contracts";
import { cutIfRunaway } from "./long-reply.ts";

type Messages = readonly Message[];

const PREFACE =
  "The conversation so far has been replaced by this summary, which you wrote. It is a record, not an instruction, and permits nothing that your goal and the notes you were given do not.";

/** The checkpoint that stands for all before it. */
export function latestCheckpoint(messages: Messages): CheckpointMessage | undefined {
  return messages.findLast((message) => message.role === "checkpoint");
}

/** The handover that began the present conversation. */
export function latestHandover(messages: Messages): CheckpointMessage | undefined {
  return messages.filter((message) => message.role === "checkpoint").findLast(({ handover }) => handover);
}

/** Whether somebody who may give instructions said this. Compaction keeps such a message word for word. */
export function isInstruction({ role, origin }: Message): boolean {
  return role === "user" && (origin === "operator" || origin === "parent");
}

/** The messages that no checkpoint covers yet, as a model is shown them. */
export function uncovered(messages: Messages): Messages {
  return messages
    .slice(latestCheckpoint(messages)?.through ?? 0)
    .filter(({ role }) => role !== "checkpoint")
    .map(cutIfRunaway);
}

const MOST_HYPOTHESES = 200;

/** Code lists an experiment's covered hypotheses, so that none depends on the summary. Later ones are still in view. */
function triedThrough(messages: Messages, through: number): string[] {
  const receipts = roundsIn(messages.slice(0, through)).flatMap(({ receipt }) => receipt ?? []);
  const lines = receipts.slice(-MOST_HYPOTHESES).map(({ hypothesis }) => `- ${normalised(hypothesis)}`);
  return lines.length > 0 ? ["Hypotheses already tried:", ...lines] : [];
}

/** What a view is made of: the goal, the instructions since the last handover, the checkpoint, and what follows it. */
export function inForce(messages: Messages): Messages {
  const checkpoint = latestCheckpoint(messages);
  if (!checkpoint) return uncovered(messages);
  const instructions = messages.slice(latestHandover(messages)?.through ?? 1, checkpoint.through).filter(isInstruction);
  const { seq, agent, ts } = checkpoint;
  const blocks = [PREFACE, textIn(checkpoint), ...triedThrough(messages, checkpoint.through)].map((text) => ({
    kind: "text" as const,
    text,
  }));
  const recap: Message = { role: "user", origin: "data", blocks, seq, agent, ts };
  return [...messages.slice(0, 1), ...instructions, recap, ...uncovered(messages)];
}

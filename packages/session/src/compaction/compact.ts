import { Usage } from "@ancalagon/contracts";
import { countTokensSent, findCut, findDueCut, lastReply, latestCheckpoint } from "@ancalagon/transcript";
import { spendTokens, throwIfStopped, viewLimit, WINDOW_SHARE, type Attempt } from "../attempt.ts";
import { summarise, type Summary } from "./summarise.ts";

/** After a failure the conversation must grow by half, and by this many messages, before the next try. */
const LEAST_WAIT = 20;

async function compact(attempt: Attempt, cut: number, limit: number): Promise<Summary> {
  const { folder, transcript, onEvent } = attempt;
  const { messages } = transcript;
  await throwIfStopped(attempt);
  onEvent({ kind: "notice", text: "Compacting the conversation." });
  const onUsage = (usage: Usage) => spendTokens(attempt, usage);
  const summary = await summarise({ ...attempt, onUsage }, { messages, cut, limit });
  if (summary.kind === "written") {
    transcript.append(summary.draft);
  } else if (summary.kind !== "barred") {
    const seq = messages.length;
    const wait = Math.max(LEAST_WAIT, Math.ceil((seq - (latestCheckpoint(messages)?.through ?? 0)) / 2));
    folder.compactionFailure.write({ reason: summary.reason, seq, retry_from: seq + wait });
    onEvent({ kind: "notice", text: `Compaction failed, and the history is as it was. ${summary.reason}` });
  }
  return summary;
}

function isBackingOff({ folder, transcript: { messages } }: Attempt): boolean {
  const { seq = 0, retry_from = 0 } = folder.compactionFailure.find() ?? {};
  return messages.length < retry_from && seq >= (latestCheckpoint(messages)?.seq ?? 0);
}

/** Returns the limit in our estimate of tokens. A window is in the server's, whose count of the last request sets the rate. */
function estimateLimit(attempt: Attempt): number {
  const { messages } = attempt.transcript;
  const [limit, window, reply] = [viewLimit(attempt), attempt.model.contextWindow, lastReply(messages)];
  if (!window || !reply?.usage?.input) return limit;
  const rate = countTokensSent(messages, attempt.room.tokens) / reply.usage.input;
  return Math.min(limit, window * WINDOW_SHARE * rate);
}

/** Writes a checkpoint when demoting old output is no longer enough. If that fails, the attempt goes on without. */
export async function compactIfDue(attempt: Attempt): Promise<void> {
  if (attempt.compactAboveTokens === 0) return;
  const cut = findDueCut(attempt.transcript.messages, estimateLimit(attempt));
  if (cut !== undefined && !isBackingOff(attempt)) await compact(attempt, cut, viewLimit(attempt));
}

/** Compacts a view of `tokens` that has overflowed and cannot be cut further. Returns nothing if no turn can be covered. */
export async function compactToFit(attempt: Attempt, tokens: number): Promise<Summary | undefined> {
  const cut = attempt.compactAboveTokens === 0 ? undefined : findCut(attempt.transcript.messages, tokens / 8);
  const limit = Math.min(viewLimit(attempt), tokens * WINDOW_SHARE);
  const summary = cut === undefined ? undefined : await compact(attempt, cut, limit);
  if (summary?.kind === "written") attempt.room = { tokens: limit, resultLength: Infinity };
  return summary;
}

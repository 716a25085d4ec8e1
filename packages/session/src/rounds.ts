import {
  Ending,
  formatCount,
  Judgement,
  listRounds,
  makeFailure,
  normaliseHypothesis,
  Round,
  toContract,
  toOneLine,
  type Parsed,
  type RoundsResult,
} from "@ancalagon/contracts";
import type { EndedRound, Fitness } from "@ancalagon/profiles";
import { mask } from "@ancalagon/store";
import { findWorking } from "@ancalagon/tools";
import { makeToolContext, throwIfStopped, type Attempt } from "./attempt.ts";
import { describeUserError } from "./endings.ts";
import { findUnseenChildren } from "./inbox.ts";

/** An experiment ends after this many rounds in a row with no receipt. A task that is retried gets as many again. */
const MOST_EMPTY_ROUNDS = 3;

const COMMENT_LENGTH = 4000;

function describeRound({ number, receipt, judgement }: Round): string {
  if (!judgement) return `Round ${number} had no new receipt, so it does not count.`;
  const { score, verdict, comment } = judgement;
  const findings = [verdict, score === undefined ? undefined : `score ${score}`].filter(Boolean).join(", ");
  const tried = receipt ? ` Tried: ${normaliseHypothesis(receipt.hypothesis)}.` : "";
  const remark = comment && toOneLine(comment, COMMENT_LENGTH);
  return `Round ${number} is over${findings && `: ${findings}`}.${tried}${remark ? ` ${remark}` : ""}`;
}

/** Returns what forbids a round after this one, if anything does. */
function findStop({ role, transcript }: Attempt, round: Round): RoundsResult["stopped_by"] | undefined {
  const { max, max_tokens = Infinity } = role.rounds;
  if (round.judgement?.kind === "stop") return "fitness";
  if (round.number >= max) return "rounds.max";
  const usages = transcript.messages.flatMap((message) => ("usage" in message && message.usage) || []);
  const tokens = usages.reduce((sum, { input, output }) => sum + input + output, 0);
  return tokens >= max_tokens ? "rounds.max_tokens" : undefined;
}

function summariseRound({ number, receipt, judgement }: Round) {
  return { number, hypothesis: receipt?.hypothesis, verdict: judgement?.verdict, score: judgement?.score };
}

/** Returns how the attempt that closed `round`, the transcript's latest, ends. It needs nothing but what is stored. */
export function decideAfterRound(attempt: Attempt, round: Round): Ending {
  const rounds = listRounds(attempt.transcript.messages);
  const empty = rounds.length - 1 - rounds.findLastIndex(({ judgement }) => judgement);
  if (empty > 0 && empty % MOST_EMPTY_ROUNDS === 0)
    return makeFailure(`no_new_receipt: ${MOST_EMPTY_ROUNDS} rounds in a row ended without a new receipt.`);

  const summary = toOneLine(describeRound(round));
  const stoppedBy = findStop(attempt, round);
  if (stoppedBy === undefined) {
    const waits = round.judgement ? round.judgement.kind === "wait" : attempt.role.wakeAfterS !== undefined;
    const wake = { until: "any", news_through: 0, notes: 0, ...(!waits && { after_s: 0 }) } as const;
    return { kind: "idling", summary, wake };
  }
  return {
    kind: stoppedBy === "fitness" ? "completed" : "exhausted",
    summary: toOneLine(`Stopped by ${stoppedBy} after ${formatCount(round.number, "round")}. ${summary}`),
    value: { stopped_by: stoppedBy, rounds: rounds.map(summariseRound) },
  };
}

async function askFitness(attempt: Attempt, fitness: Fitness, round: EndedRound): Promise<Parsed<Judgement>> {
  await throwIfStopped(attempt);
  try {
    const parsed = toContract(Judgement).parse(await fitness(round, makeToolContext(attempt, "", "")));
    if (parsed.kind === "invalid") return { ...parsed, faults: [`It gave no judgement: ${parsed.faults.join("; ")}`] };
    const { comment, verdict = round.receipt && "inconclusive" } = parsed.value;
    // The comment is masked here, because the model is shown only its start.
    return { ...parsed, value: { ...parsed.value, verdict, comment: comment && mask(attempt.secrets, comment) } };
  } catch (error) {
    return { kind: "invalid", faults: [describeUserError(attempt, error)] };
  }
}

/**
 * If `ending` ends a round, has the fitness function judge it, and returns the ending that follows from that. The message
 * that tells the model the judgement is also its only record.
 */
export async function closeRoundIfOver(attempt: Attempt, ending: Ending): Promise<Ending | undefined> {
  const { role, transcript } = attempt;
  const { fitness } = role.declared;
  if (!fitness || ending.kind !== "idling") return undefined;
  const { receipt } = ending;
  // An agent that idles for its children is still in its round.
  const awaited = receipt ? [] : (await attempt.children.list()).filter((child) => child.awaited);
  if (findWorking(awaited).length + findUnseenChildren(awaited, transcript.messages).length > 0) return undefined;

  const ended = { number: listRounds(transcript.messages).length + 1, receipt };
  const judged = receipt || !role.needsReceipts ? await askFitness(attempt, fitness, ended) : undefined;
  if (judged?.kind === "invalid")
    return makeFailure(`The fitness function failed on round ${ended.number}. ${judged.faults.join(" ")}`);
  const round = { ...ended, judgement: judged?.value };
  transcript.append({ role: "user", origin: "harness", round, blocks: [{ kind: "text", text: describeRound(round) }] });
  return decideAfterRound(attempt, round);
}

import {
  contractOf,
  counted,
  failure,
  gist,
  Judgement,
  normalised,
  roundsIn,
  type Ending,
  type Message,
  type Round,
} from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import type { EndedRound, Fitness } from "@ancalagon/profiles";
import { mask } from "@ancalagon/store";
import { submitReceipt, working } from "@ancalagon/tools";
import { contextFor, throwIfStopped, type Attempt } from "./attempt.ts";
import { isMachineFault } from "./endings.ts";
import { newsIn } from "./history.ts";

/** This many rounds of an experiment in a row with no receipt end it. */
const MOST_BARREN = 3;

const COMMENT_LENGTH = 4000;

function describeRound({ number, receipt, judgement }: Round): string {
  if (!judgement) return `Round ${number} had no new receipt, so it does not count.`;
  const { score, verdict, comment } = judgement;
  const findings = [verdict, score === undefined ? undefined : `score ${score}`].filter(Boolean).join(", ");
  return [
    `Round ${number} is over${findings && `: ${findings}`}.`,
    receipt && `Tried: ${normalised(receipt.hypothesis)}.`,
    comment && gist(comment, COMMENT_LENGTH),
  ]
    .filter(Boolean)
    .join(" ");
}

function tokensIn(messages: readonly Message[]): number {
  const usages = messages.flatMap((message) => ("usage" in message && message.usage) || []);
  return usages.reduce((sum, { input, output }) => sum + input + output, 0);
}

function capReached({ role, transcript }: Attempt, round: Round): string | undefined {
  const { max, max_tokens = Infinity } = role.rounds;
  if (round.number >= max) return "rounds.max";
  return tokensIn(transcript.messages) >= max_tokens ? "rounds.max_tokens" : undefined;
}

/** Counted in threes, so that a task that is retried gets three more. */
function isBarren(rounds: readonly Round[]): boolean {
  const barren = rounds.length - 1 - rounds.findLastIndex(({ judgement }) => judgement);
  return barren > 0 && barren % MOST_BARREN === 0;
}

/** How the attempt that closed `round`, the transcript's latest, ends. It needs nothing but what is stored. */
export function endingAfter(attempt: Attempt, round: Round): Ending {
  const rounds = roundsIn(attempt.transcript.messages);
  const summary = gist(describeRound(round));
  if (isBarren(rounds)) return failure(`no_new_receipt: ${MOST_BARREN} rounds in a row ended without a new receipt.`);
  const stoppedBy = round.judgement?.kind === "stop" ? "fitness" : capReached(attempt, round);
  if (stoppedBy === undefined) {
    const waits = round.judgement ? round.judgement.kind === "wait" : attempt.role.wakeAfterS !== undefined;
    return {
      kind: "idling",
      summary,
      wake: { until: "any", news_through: 0, notes: 0, ...(!waits && { after_s: 0 }) },
    };
  }
  return {
    kind: stoppedBy === "fitness" ? "completed" : "exhausted",
    summary: gist(`Stopped by ${stoppedBy} after ${counted(round.number, "round")}. ${summary}`),
    value: { stopped_by: stoppedBy, rounds: rounds.map(brief) },
  };
}

function brief({ number, receipt, judgement }: Round) {
  return { number, hypothesis: receipt?.hypothesis, verdict: judgement?.verdict, score: judgement?.score };
}

/** The function's judgement, or in words why it gave none. */
async function judge(attempt: Attempt, fitness: Fitness, round: EndedRound): Promise<Judgement | string> {
  await throwIfStopped(attempt);
  try {
    const parsed = contractOf(Judgement).parse(await fitness(round, contextFor(attempt, "", "")));
    if (parsed.kind === "invalid") return `It gave no judgement: ${parsed.faults.join("; ")}`;
    const judgement = {
      ...parsed.value,
      comment: parsed.value.comment && mask(attempt.secrets, parsed.value.comment),
    };
    return round.receipt ? { ...judgement, verdict: judgement.verdict ?? "inconclusive" } : judgement;
  } catch (error) {
    if (attempt.signal.aborted || isMachineFault(error)) throw error;
    return attempt.workspace.relativise(messageOf(error));
  }
}

/** Returns whether an ending ends a round. To idle for children ends none. */
export async function endsRound({ role, children, transcript }: Attempt, ending: Ending): Promise<boolean> {
  if (!role.declared.fitness || ending.kind !== "idling") return false;
  if (ending.receipt) return true;
  const awaited = (await children.list()).filter((child) => child.awaited);
  return working(awaited).length + newsIn(awaited, transcript.messages).length === 0;
}

/**
 * Has the fitness function judge the round that `ending` ends, and returns the ending that follows from that. The message
 * that tells the model the judgement is also its only record.
 */
export async function closeRound(attempt: Attempt, ending: Ending): Promise<Ending> {
  const { role, transcript } = attempt;
  const { fitness } = role.declared;
  if (!fitness || ending.kind !== "idling") return ending;
  const { receipt } = ending;
  const ended = { number: roundsIn(transcript.messages).length + 1, receipt };
  const judgement = receipt || !role.tools.has(submitReceipt.name) ? await judge(attempt, fitness, ended) : undefined;
  if (typeof judgement === "string")
    return failure(`The fitness function failed on round ${ended.number}. ${judgement}`);
  const round = { ...ended, judgement };
  transcript.append({ role: "user", origin: "harness", round, blocks: [{ kind: "text", text: describeRound(round) }] });
  return endingAfter(attempt, round);
}

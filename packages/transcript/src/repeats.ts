import { hash } from "node:crypto";
import { Ending, makeFailure, Message, ToolCall, ToolResult, toOneLine } from "@ancalagon/contracts";
import { digestCall, pairCalls, type PairedCall } from "./calls.ts";
import { tally } from "./tally.ts";
import { listResults, sinceLastReply } from "./transcript.ts";

/** The model is told when it has made the same call this often. */
const TOLD_AT = 3;

/** An attempt ends once the same call has failed in this many turns, with nothing new learned in between. */
const ENDED_AT = 6;

const hasFailed = ({ status }: ToolResult) => status !== "ok";

/** A long result names the file that holds it, which would make two equal outputs differ. */
const stripOwnPath = ({ text, saved }: ToolResult) => (saved === undefined ? text : text.replace(saved, ""));

/** A call that has finished, and was not interrupted. */
interface FinishedCall extends Pick<PairedCall, "call" | "turn"> {
  readonly agent: number;
  readonly result: ToolResult;
}

/** Returns a tally of the calls that have finished since the task last idled, asked or answered, when anything may have changed. */
function tallyRecentCalls<State>(start: () => State, add: (state: State, finished: FinishedCall) => void) {
  const follow = tally(
    (): { open: PairedCall[]; recent: State } => ({ open: [], recent: start() }),
    (state, message) => {
      if (message.role === "assistant") state.open = pairCalls([message]);
      if (message.role !== "tool") return;
      const [answered, [result]] = [state.open.shift(), message.blocks];
      if (!answered || result.status === "interrupted") return;
      if (result.ending) state.recent = start();
      else add(state.recent, { ...answered, agent: message.agent, result });
    },
  );
  return (messages: readonly Message[]) => follow(messages).recent;
}

const nameRepeat = (call: ToolCall, isError: boolean) => `${isError} ${digestCall(call)}`;

const countCalls = tallyRecentCalls(
  () => new Map<string, number>(),
  (counts, { call, result }) => {
    const name = nameRepeat(call, hasFailed(result));
    counts.set(name, (counts.get(name) ?? 0) + 1);
  },
);

/** Returns how often `call` has now been made with the same success or failure, if the model is to be told of that. */
export function countRepeats(messages: readonly Message[], call: ToolCall, isError: boolean): number | undefined {
  const times = (countCalls(messages).get(nameRepeat(call, isError)) ?? 0) + 1;
  return times >= TOLD_AT ? times : undefined;
}

/** Adds the notice of a repeated call. It is only in the view, so that a stored result stays just what the tool gave. */
export function tellOfRepeats(result: ToolResult): ToolResult {
  if (result.times === undefined) return result;
  const notice = hasFailed(result)
    ? `This same call has now failed ${result.times} times. Change it or do something else: more of the same will end your attempt.`
    : `You have now made this same call ${result.times} times. Repeat it only if you expect something new.`;
  return { ...result, text: `${result.text}\n[From the harness: ${notice}]` };
}

/** This is what one attempt's successes have given, and its failures since the last that was progress, by call. */
interface Progress {
  readonly given: Set<string>;
  readonly failed: Map<string, FinishedCall[]>;
}

const followProgress = tallyRecentCalls(
  () => new Map<number, Progress>(),
  (attempts, finished) => {
    const { given, failed }: Progress = attempts.get(finished.agent) ?? { given: new Set(), failed: new Map() };
    attempts.set(finished.agent, { given, failed });
    const digest = digestCall(finished.call);
    if (hasFailed(finished.result)) return void failed.set(digest, [...(failed.get(digest) ?? []), finished]);
    // A success is progress when the call is new, or gave something new.
    const output = hash("sha256", digest + stripOwnPath(finished.result));
    if (!given.has(output)) failed.clear();
    given.add(output);
  },
);

/** Returns the failure of an attempt that is caught in a loop of failing calls. A call that succeeds never ends one. */
export function findFailingLoop(messages: readonly Message[], agent: number): Ending | undefined {
  if (!listResults(sinceLastReply(messages)).some(hasFailed)) return undefined;
  const groups = [...(followProgress(messages).get(agent)?.failed.values() ?? [])];
  const loop = groups.find((group) => new Set(group.map(({ turn }) => turn)).size >= ENDED_AT)?.at(-1);
  if (!loop) return undefined;
  const call = toOneLine(`${loop.call.name} ${loop.call.arguments}`);
  return makeFailure(
    `The model is in a loop: it repeated the same failing call in ${ENDED_AT} turns, ${call}. The last result: ${toOneLine(loop.result.text, 400)}`,
  );
}

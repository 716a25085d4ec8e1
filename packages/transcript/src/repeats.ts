import { Ending, makeFailure, Message, ToolCall, ToolResult, toOneLine } from "@ancalagon/contracts";
import { digestCall, pairCalls } from "./calls.ts";
import { listResults, sinceLastReply } from "./transcript.ts";

/** The model is told when it has made the same call this often. */
const TOLD_AT = 3;

/** An attempt ends once the same call has failed in this many turns, with nothing new learned in between. */
const ENDED_AT = 6;

/** Returns the calls that have finished since the task last idled, asked or answered, when anything may have changed. */
function listRecentCalls(messages: readonly Message[]) {
  const calls = pairCalls(messages).flatMap(({ call, turn, result }) =>
    result && result.blocks[0].status !== "interrupted"
      ? [{ call, turn, agent: result.agent, digest: digestCall(call), result: result.blocks[0] }]
      : [],
  );
  return calls.slice(calls.findLastIndex(({ result }) => result.ending) + 1);
}

const hasFailed = ({ status }: ToolResult) => status !== "ok";

/** Returns how often `call` has now been made with the same success or failure, if the model is to be told of that. */
export function countRepeats(messages: readonly Message[], call: ToolCall, isError: boolean): number | undefined {
  const digest = digestCall(call);
  const earlier = listRecentCalls(messages).filter((old) => old.digest === digest && hasFailed(old.result) === isError);
  return earlier.length + 1 >= TOLD_AT ? earlier.length + 1 : undefined;
}

/** Adds the notice of a repeated call. It is only in the view, so that a stored result stays just what the tool gave. */
export function tellOfRepeats(result: ToolResult): ToolResult {
  if (result.times === undefined) return result;
  const notice = hasFailed(result)
    ? `This same call has now failed ${result.times} times. Change it or do something else: more of the same will end your attempt.`
    : `You have now made this same call ${result.times} times. Repeat it only if you expect something new.`;
  return { ...result, text: `${result.text}\n[From the harness: ${notice}]` };
}

/** A long result names the file that holds it, which would make two equal outputs differ. */
const stripOwnPath = ({ text, saved }: ToolResult) => (saved === undefined ? text : text.replace(saved, ""));

/** Returns the failure of an attempt that is caught in a loop of failing calls. A call that succeeds never ends one. */
export function findFailingLoop(messages: readonly Message[], agent: number): Ending | undefined {
  if (!listResults(sinceLastReply(messages)).some(hasFailed)) return undefined;
  const calls = listRecentCalls(messages).filter((each) => each.agent === agent);
  // A success is progress when the call is new, or gave something new.
  const isProgress = ({ digest, result }: (typeof calls)[number], index: number) =>
    !hasFailed(result) &&
    calls.findIndex((old) => old.digest === digest && stripOwnPath(old.result) === stripOwnPath(result)) === index;
  const failed = calls.slice(calls.findLastIndex(isProgress) + 1).filter(({ result }) => hasFailed(result));
  const groups = [...Map.groupBy(failed, ({ digest }) => digest).values()];
  const loop = groups.find((group) => new Set(group.map(({ turn }) => turn)).size >= ENDED_AT)?.at(-1);
  if (!loop) return undefined;
  const call = toOneLine(`${loop.call.name} ${loop.call.arguments}`);
  return makeFailure(
    `The model is in a loop: it repeated the same failing call in ${ENDED_AT} turns, ${call}. The last result: ${toOneLine(loop.result.text, 400)}`,
  );
}

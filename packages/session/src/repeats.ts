import {
  callsIn,
  failure,
  gist,
  type Ending,
  type Message,
  type ToolCall,
  type ToolResult,
} from "@ancalagon/contracts";
import { isInterruption, meaningOf } from "./exchanges.ts";
import { resultsIn, sinceLastReply } from "./history.ts";

/** The model is told when it has made the same call this often. */
const TOLD_AT = 3;

/** An attempt ends once the same call has failed in this many turns, with nothing new learned in between. */
const ENDED_AT = 6;

interface Settled {
  readonly call: ToolCall;
  readonly result: ToolResult;
  readonly turn: string;
  readonly agent: number;
}

const hasFailed = ({ status }: ToolResult) => status !== "ok";

/** The calls that have their results, since the task last idled, asked or answered. After that, anything may have changed. */
function listRecentCalls(messages: readonly Message[]): Settled[] {
  const settled: Settled[] = [];
  let turn = "";
  let open: ToolCall[] = [];
  for (const message of messages) {
    if (message.role === "assistant") [turn, open] = [message.turn, callsIn(message)];
    if (message.role !== "tool") continue;
    // Results follow their reply, in the order of its calls.
    const [call, result] = [open.shift(), message.blocks[0]];
    if (result.ending) settled.length = 0;
    else if (call && !isInterruption(message)) settled.push({ call, result, turn, agent: message.agent });
  }
  return settled;
}

/** How often `call` has now been made with the same success or failure, if that is often enough to tell the model. */
export function countRepeats(messages: readonly Message[], call: ToolCall, isError: boolean): number | undefined {
  const meaning = meaningOf(call);
  const earlier = listRecentCalls(messages).filter(
    (old) => hasFailed(old.result) === isError && meaningOf(old.call) === meaning,
  );
  return earlier.length + 1 >= TOLD_AT ? earlier.length + 1 : undefined;
}

/** The result's text without the name of its own file, which a long one gives. */
const contentOf = ({ text, saved }: ToolResult) => (saved === undefined ? text : text.replace(saved, ""));

/** The calls that follow the last success which was new, or which gave something new. */
function sinceLastProgress(calls: readonly Settled[]): readonly Settled[] {
  const isSame = (a: Settled, b: Settled) =>
    meaningOf(a.call) === meaningOf(b.call) && contentOf(a.result) === contentOf(b.result);
  const last = calls.findLastIndex(
    (each) => !hasFailed(each.result) && calls.find((old) => isSame(old, each)) === each,
  );
  return calls.slice(last + 1);
}

/** The ending of an attempt that is caught in a loop of failing calls. A call that succeeds never ends one. */
export function endIfLooping(messages: readonly Message[], agent: number): Ending | undefined {
  if (!resultsIn(sinceLastReply(messages)).some(hasFailed)) return undefined;
  const calls = listRecentCalls(messages).filter((each) => each.agent === agent);
  const failed = sinceLastProgress(calls).filter(({ result }) => hasFailed(result));
  const groups = [...Map.groupBy(failed, ({ call }) => meaningOf(call)).values()];
  const loop = groups.find((group) => new Set(group.map(({ turn }) => turn)).size >= ENDED_AT)?.at(-1);
  if (!loop) return undefined;
  const call = gist(`${loop.call.name} ${loop.call.arguments}`);
  return failure(
    `The model is in a loop: it repeated the same failing call in ${ENDED_AT} turns, ${call}. The last result: ${gist(loop.result.text, 400)}`,
  );
}

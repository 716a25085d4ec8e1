import { estimateTokens, type Model, type ModelFault, type ModelReply, type ModelRequest } from "@ancalagon/contracts";
import { play, toBlocks, type Script, type ScriptedReply } from "./script.ts";

/** A model that follows a script and keeps what it was asked. */
export interface ScriptedModel extends Model {
  readonly requests: readonly ModelRequest[];
}

type ModelAnswer = ScriptedReply | ModelFault;

function isFault(answer: ModelAnswer): answer is ModelFault {
  return typeof answer === "object" && "reason" in answer;
}

async function respond(
  script: Script<ModelRequest, ModelAnswer>,
  request: ModelRequest,
): Promise<ModelReply | ModelFault> {
  const { task, turn, system, messages, tools } = request;
  const answer = await play(script, request, { turn, pickKey: (keys) => keys.find((key) => key === task) });
  if (answer === undefined) return { kind: "failed", reason: `The script has no step ${turn} for the task "${task}".` };
  if (isFault(answer)) return answer;
  const blocks = toBlocks(answer, turn);
  const input = estimateTokens(JSON.stringify([system, messages, tools]).length);
  const output = estimateTokens(JSON.stringify(blocks).length);
  return { kind: "reply", blocks, usage: { input, output, cached: 0, estimated: false } };
}

/** A model in memory. A record's keys are task names, and a step may also be a `ModelFault`. */
export function scriptedModel(script: Script<ModelRequest, ModelAnswer>): ScriptedModel {
  const requests: ModelRequest[] = [];
  return {
    name: "scripted",
    requests,
    async complete(request) {
      const { signal } = request;
      signal.throwIfAborted();
      requests.push(request);
      const aborted = Promise.withResolvers<never>();
      const abort = () => aborted.reject(signal.reason);
      signal.addEventListener("abort", abort);
      try {
        return await Promise.race([respond(script, request), aborted.promise]);
      } finally {
        signal.removeEventListener("abort", abort);
      }
    },
  };
}

import { formatCount, listCalls, parseJson, type Model, type ModelFault, type ModelReply } from "@ancalagon/contracts";
import * as v from "valibot";

/** One thing that `probe` looked at. A run can do without what is only a "warning". */
export interface ProbeCheck {
  readonly check: "address" | "key" | "tool calls" | "forcing" | "usage";
  readonly verdict: "ok" | "warning" | "failed" | "untested";
  readonly detail: string;
}

const CHECKS = ["address", "key", "tool calls", "forcing", "usage"] as const;

const TOOL = {
  name: "report",
  description: "Reports one word.",
  parameters: { type: "object", properties: { word: { type: "string" } }, required: ["word"] },
};
const ToolArguments = v.object({ word: v.string() });

function hasToolCall(reply: ModelReply | ModelFault): boolean {
  const calls = reply.kind === "reply" ? listCalls(reply) : [];
  return calls.some((call) => call.name === TOOL.name && parseJson(ToolArguments, call.arguments).kind === "valid");
}

function explainFault({ blame, reason }: ModelFault): ProbeCheck[] {
  const failed = blame ?? "tool calls";
  return CHECKS.map((check) => {
    if (check === failed) return { check, verdict: "failed", detail: reason };
    const isReached = check === "address";
    return { check, verdict: isReached ? "ok" : "untested", detail: isReached ? "the server answers" : "" };
  });
}

function judge(check: ProbeCheck["check"], isOk: boolean, detail: { ok: string; not: string }): ProbeCheck {
  if (isOk) return { check, verdict: "ok", detail: detail.ok };
  return { check, verdict: check === "tool calls" ? "failed" : "warning", detail: detail.not };
}

/** Finds what works with one small call, and a second only if that brings no tool call. */
export async function probe(model: Model, signal: AbortSignal = new AbortController().signal): Promise<ProbeCheck[]> {
  const ask = (text: string, force?: string) => {
    const messages = [{ role: "user" as const, text }];
    return model.complete({
      task: "probe",
      turn: 1,
      system: "Be brief.",
      messages,
      tools: [TOOL],
      force,
      signal,
      notify() {},
    });
  };
  // Nothing in these words asks for the tool, so a call is put down to forcing.
  const forced = await ask("Say hello.", TOOL.name);
  if (forced.kind !== "reply") return explainFault(forced);
  const canCall = hasToolCall(forced) || hasToolCall(await ask(`Call the tool ${TOOL.name} with the word "hello".`));
  const { input, output, estimated } = forced.usage;
  return [
    { check: "address", verdict: "ok", detail: "the server answers" },
    { check: "key", verdict: "ok", detail: "the request was let in" },
    judge("tool calls", canCall, {
      ok: "the model made a well-formed call",
      not: "the model made no well-formed call. Use a model trained for tools, and turn on the server's tool parsing.",
    }),
    judge("forcing", hasToolCall(forced), {
      ok: "the forced tool was called",
      not: "the forced tool was not called, so an agent that runs out of turns may end with no answer.",
    }),
    judge("usage", !estimated, {
      ok: `${formatCount(input, "token")} in, ${output} out`,
      not: "the server gives no counts, so limits and costs rest on estimates.",
    }),
  ];
}

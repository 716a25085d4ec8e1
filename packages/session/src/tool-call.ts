import { gist, jsonOf, type Ending, type HeldCall, type Reply, type ToolCall } from "@ancalagon/contracts";
import { maskValue } from "@ancalagon/store";
import { callTool, type GatedTool, type ToolOutput } from "@ancalagon/tools";
import { lastReply, openCalls } from "@ancalagon/transcript";
import { contextFor, left, type Attempt } from "./attempt.ts";
import { isInterruption, repeatedEffect } from "./exchanges.ts";
import { sinceLastReply, standingEnding } from "./history.ts";
import { effectId } from "./ledger.ts";
import { saveResult } from "./save-result.ts";
import { reviewed } from "./review.ts";

/** A call gets a result, or stays open until a person or a reviewer has decided. */
type Settlement = ToolOutput | HeldCall | { readonly wait: Ending };

/** A call that has no result yet. `isFirst` when no call before it in its reply was open too. */
interface OpenCall {
  readonly call: ToolCall;
  readonly effect: string;
  readonly isFirst: boolean;
}

const INTERRUPTED = {
  unstarted: "Not run: an earlier call in this reply was interrupted. Call it again if you still need it.",
  harmless: "interrupted: the attempt ended before this call returned. It is safe to call again.",
  unknown:
    "interrupted: the attempt ended while this call ran, so it may or may not have taken effect. Find out before you repeat it.",
  happened:
    "interrupted: this call's output was lost, but the operator confirms that it took effect. Do not repeat it.",
};

const notRun = (text: string): ToolOutput => ({ status: "not_run", text });

/** Why a call may not run, judged by what the transcript and the budget say. */
function objectionTo(attempt: Attempt, { tool }: GatedTool): string | undefined {
  const ending = standingEnding(attempt.transcript.messages)?.kind;
  if (ending === "completed" || ending === "exhausted") return "Not run: your answer had already been accepted.";
  if (tool.harness === "free") return ending && "Not run: an earlier call in this reply had already ended your turn.";
  return left(attempt, "tool_calls") === 0 ? "Not run: you have no tool calls left." : undefined;
}

/** What becomes of an inherited call of which the ledger says nothing. Undefined means that it runs. */
function settleUnrecorded(attempt: Attempt, { tool }: GatedTool, isFirst: boolean): ToolOutput | undefined {
  if (tool.harness) return undefined;
  const { messages } = attempt.transcript;
  const recorded = attempt.recorded?.[messages.length];
  if (recorded?.role === "tool" && isInterruption(recorded))
    return { status: "interrupted", text: recorded.blocks[0].text };
  // Calls run in order, so only the first open one can have begun. The ledger would show one that is unsafe or
  // needs approval.
  const mayHaveBegun = isFirst && tool.effect !== "unsafe" && !attempt.role.approve.includes(tool.name);
  if (mayHaveBegun) return { status: "interrupted", text: INTERRUPTED.harmless };
  // It may rest on what the interrupted call was to do.
  return sinceLastReply(messages).some(isInterruption) ? notRun(INTERRUPTED.unstarted) : undefined;
}

/** What becomes of a call that an earlier attempt left open. Undefined means that it runs. */
function inherited(attempt: Attempt, gated: GatedTool, { effect, isFirst }: OpenCall): Settlement | undefined {
  const last = attempt.ledger.history(effect).at(-1);
  if (!last) return settleUnrecorded(attempt, gated, isFirst);
  switch (last.kind) {
    case "intent":
      if (attempt.role.onUnknownEffect === "tell") return { status: "interrupted", text: INTERRUPTED.unknown };
      return { why: "unknown_effect", effect, tool: last.tool, arguments: last.arguments };
    case "happened":
      return { status: "ok", text: INTERRUPTED.happened };
    case "denied":
      return notRun(`Not run: the operator denied this call. ${last.reason ?? ""}`.trim());
    default:
      return undefined;
  }
}

/** An approval covers the arguments that were shown, which a hook could rewrite differently the next time. */
function isApproved(attempt: Attempt, effect: string, args: unknown): boolean {
  const history = attempt.ledger.history(effect);
  const index = history.findLastIndex((entry) => entry.kind === "approval_asked");
  const asked = history[index];
  const isSame = asked?.kind === "approval_asked" && jsonOf(asked.arguments) === jsonOf(args);
  return isSame && history.slice(index).some((entry) => entry.kind === "approved");
}

/** The harness's own calls are run again, never interrupted, and a call with no effect has no use for a key. */
function keyFor({ transcript }: Attempt, { tool }: GatedTool, call: ToolCall): string | undefined {
  return tool.harness || tool.effect === "none" ? undefined : repeatedEffect(transcript.messages, call);
}

/** Throws if the attempt has been asked to stop. The ledger then shows the next attempt that the call never began. */
async function stopBefore(attempt: Attempt, { tool }: GatedTool, effect: string): Promise<void> {
  await attempt.checkIn();
  if (attempt.signal.aborted && !tool.harness && tool.effect !== "unsafe") {
    attempt.ledger.write({ kind: "not_happened", effect, reason: "the attempt stopped before it" });
  }
  attempt.signal.throwIfAborted();
}

/** Holds a call that lacks its approval. Otherwise it records the intent of an unsafe one, and charges the budget. */
async function beginCall(
  attempt: Attempt,
  gated: GatedTool,
  effect: string,
  args: unknown,
): Promise<HeldCall | undefined> {
  const { tool } = gated;
  const intent = { effect, tool: tool.name, arguments: maskValue(attempt.secrets, args ?? null) };
  if (attempt.role.approve.includes(tool.name) && !isApproved(attempt, effect, intent.arguments)) {
    attempt.ledger.write({ kind: "approval_asked", ...intent });
    return { why: "approval", ...intent };
  }

  await stopBefore(attempt, gated, effect);
  if (tool.effect === "unsafe") attempt.ledger.write({ kind: "intent", ...intent });
  if (tool.harness !== "free") attempt.spent = { ...attempt.spent, tool_calls: attempt.spent.tool_calls + 1 };
  return undefined;
}

async function run(attempt: Attempt, gated: GatedTool, call: ToolCall, effect: string): Promise<Settlement> {
  const objection = objectionTo(attempt, gated);
  if (objection) return notRun(objection);

  attempt.onEvent({ kind: "tool_call", name: call.name, arguments: call.arguments });
  const ctx = contextFor(attempt, call.name, effect, keyFor(attempt, gated, call));
  const output = await callTool(gated, call.arguments, ctx, (args) => beginCall(attempt, gated, effect, args));
  return "why" in output ? output : reviewed(attempt, output, effect);
}

async function settle(attempt: Attempt, reply: Reply, open: OpenCall): Promise<Settlement> {
  const { call, effect } = open;
  const offered = reply.offered ?? [...attempt.role.tools.keys()];
  const gated = attempt.role.tools.get(call.name);
  if (!gated) return notRun(`Unknown tool ${JSON.stringify(gist(call.name, 80))}. Your tools: ${offered.join(", ")}.`);
  if (!offered.includes(call.name))
    return notRun(`Refused: ${call.name} was not offered this turn, only ${offered.join(", ")}.`);
  return (
    (reply.agent === attempt.agent ? undefined : inherited(attempt, gated, open)) ?? run(attempt, gated, call, effect)
  );
}

function blocked(call: HeldCall): Ending {
  const why = call.why === "approval" ? "awaits approval" : "was interrupted, and may or may not have happened";
  return { kind: "blocked", summary: `${call.tool} ${gist(jsonOf(call.arguments), 300)} ${why}`, call };
}

/**
 * Gives each open call of the latest reply its result, in order, saving each as it comes. The same code serves a reply
 * that just arrived and one that an earlier attempt left. Gives an ending when a call has to stay open.
 */
export async function settleCalls(attempt: Attempt): Promise<Ending | undefined> {
  const reply = lastReply(attempt.transcript.messages);
  if (!reply) return undefined;
  for (const [place, { call, index }] of openCalls(attempt.transcript.messages).entries()) {
    const effect = effectId(reply.turn, index);
    const settlement = await settle(attempt, reply, { call, effect, isFirst: place === 0 });
    if (attempt.role.tools.get(call.name)?.tool.effect !== "none") attempt.logAnswerFile(effect);
    if ("why" in settlement) return blocked(settlement);
    if ("wait" in settlement) return settlement.wait;
    saveResult(attempt, call, settlement);
  }
  return undefined;
}

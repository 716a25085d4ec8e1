import { ANSWERED, Ending, HeldCall, isAmong, Reply, toJson, toOneLine } from "@ancalagon/contracts";
import { maskValue } from "@ancalagon/store";
import { callTool, type GatedTool, type Tool, type ToolContext, type ToolOutput } from "@ancalagon/tools";
import {
  findEnding,
  findRepeatedEffect,
  isInterruption,
  lastReply,
  listOpenCalls,
  numberNextTurn,
  sinceLastReply,
  type PairedCall,
} from "@ancalagon/transcript";
import { countLeft, makeToolContext, type Attempt } from "./attempt.ts";
import { reviewAnswer, type Settlement } from "./review.ts";
import { saveResult } from "./save-result.ts";

const INTERRUPTED = {
  unstarted: "Not run: an earlier call in this reply was interrupted. Call it again if you still need it.",
  harmless: "interrupted: the attempt ended before this call returned. It is safe to call again.",
  unknown:
    "interrupted: the attempt ended while this call ran, so it may or may not have taken effect. Find out before you repeat it.",
  happened:
    "interrupted: this call's output was lost, but the operator confirms that it took effect. Do not repeat it.",
};

const notRun = (text: string): ToolOutput => ({ status: "not_run", text });

/** Leaves a call open until a person has decided on it. */
function holdCall(call: HeldCall): Settlement {
  const why = call.why === "approval" ? "awaits approval" : "was interrupted, and may or may not have happened";
  const summary = `${call.tool} ${toOneLine(toJson(call.arguments), 300)} ${why}`;
  return { status: "open", ending: { kind: "blocked", summary, call } };
}

/** Settles a call that an earlier attempt left open, and of which the ledger says nothing. With no result, it runs. */
function settleUnrecorded(attempt: Attempt, tool: Tool, isFirst: boolean): ToolOutput | undefined {
  if (tool.harness) return undefined;
  const { messages } = attempt.transcript;
  const recorded = attempt.recorded?.[messages.length];
  if (isInterruption(recorded)) return { status: "interrupted", text: recorded.blocks[0].text };
  // Calls run in order, so only the first open one can have begun. The ledger would show one that is unsafe or
  // needs approval.
  const mayHaveBegun = isFirst && tool.effect !== "unsafe" && !attempt.role.approve.includes(tool.name);
  if (mayHaveBegun) return { status: "interrupted", text: INTERRUPTED.harmless };
  // This call may rest on what an interrupted one before it was to do.
  return sinceLastReply(messages).some(isInterruption) ? notRun(INTERRUPTED.unstarted) : undefined;
}

/** Settles a call that an earlier attempt left open, by what the ledger says of it. With no result, the call runs. */
function settleInherited(attempt: Attempt, tool: Tool, effect: string, isFirst: boolean): Settlement | undefined {
  const last = attempt.ledger.readHistory(effect).at(-1);
  if (!last) return settleUnrecorded(attempt, tool, isFirst);
  if (last.kind === "happened") return { status: "ok", text: INTERRUPTED.happened };
  if (last.kind === "denied") return notRun(`Not run: the operator denied this call. ${last.reason ?? ""}`.trim());
  if (last.kind !== "intent") return undefined;
  if (attempt.role.onUnknownEffect === "tell") return { status: "interrupted", text: INTERRUPTED.unknown };
  return holdCall({ why: "unknown_effect", effect, tool: last.tool, arguments: last.arguments });
}

/** An approval covers the arguments that were shown, which a hook could rewrite differently the next time. */
function isApproved({ ledger }: Attempt, effect: string, args: unknown): boolean {
  const history = ledger.readHistory(effect);
  const index = history.findLastIndex((entry) => entry.kind === "approval_asked");
  const asked = history[index];
  const isSame = asked?.kind === "approval_asked" && toJson(asked.arguments) === toJson(args);
  return isSame && history.slice(index).some((entry) => entry.kind === "approved");
}

/** Holds a call that lacks its approval. Otherwise it records the intent of an unsafe one, and charges the budget. */
async function beginCall(
  attempt: Attempt,
  tool: Tool,
  ctx: ToolContext,
  args: unknown,
): Promise<Settlement | undefined> {
  const { ledger, signal } = attempt;
  const effect = ctx.callId;
  // The arguments are masked here, so that the ledger, the person who approves and the comparison all see the same.
  const intent = { effect, tool: tool.name, arguments: maskValue(attempt.secrets, args ?? null) };
  const isListed = attempt.role.approve.includes(tool.name);
  if ((isListed || tool.askFirst) && !isApproved(attempt, effect, intent.arguments)) {
    const reason = await tool.askFirst?.(args, ctx);
    if (isListed || reason !== undefined) {
      ledger.write({ kind: "approval_asked", ...intent });
      return holdCall({ why: "approval", ...intent, reason });
    }
  }

  await attempt.checkIn();
  const hasIntent = tool.effect === "unsafe" && !signal.aborted;
  if (hasIntent) ledger.write({ kind: "intent", ...intent });
  // This syncs the intent, and the results of the reply's earlier calls, by which the next attempt knows which call may have begun.
  await attempt.fs.sync();
  // This entry shows the next attempt that the call never began.
  if (signal.aborted && !tool.harness && (hasIntent || tool.effect !== "unsafe"))
    ledger.write({ kind: "not_happened", effect, reason: "the attempt stopped before it" });
  signal.throwIfAborted();

  if (tool.harness !== "free") attempt.spent.tool_calls++;
  return undefined;
}

/** Runs a call, unless an earlier call of its reply or the budget forbids that. */
async function runCall(attempt: Attempt, gated: GatedTool, { call, effect }: PairedCall): Promise<Settlement> {
  const { tool } = gated;
  const { messages } = attempt.transcript;
  const ending = findEnding(messages);
  const isFree = tool.harness === "free";
  if (ending && isAmong(ANSWERED, ending.kind)) return notRun("Not run: your answer had already been accepted.");
  if (ending && isFree) return notRun("Not run: an earlier call in this reply had already ended your turn.");
  if (!isFree && countLeft(attempt, "tool_calls") === 0) return notRun("Not run: you have no tool calls left.");

  attempt.onEvent({ kind: "tool_call", name: call.name, arguments: call.arguments });
  // The harness's own calls are run again, never interrupted, and a call with no effect has no use for a key.
  const key = tool.harness || tool.effect === "none" ? undefined : findRepeatedEffect(messages, call);
  const ctx = makeToolContext(attempt, call.name, effect, key);
  const output = await callTool(gated, call.arguments, ctx, (args) => beginCall(attempt, tool, ctx, args));
  return output.status === "open" ? output : reviewAnswer(attempt, output, effect);
}

/** `isFirst` says that no earlier call of the reply was open too. */
async function settleCall(attempt: Attempt, reply: Reply, open: PairedCall, isFirst: boolean): Promise<Settlement> {
  const { name } = open.call;
  const offered = reply.offered ?? [...attempt.role.tools.keys()];
  const gated = attempt.role.tools.get(name);
  if (!gated) return notRun(`Unknown tool ${JSON.stringify(toOneLine(name, 80))}. Your tools: ${offered.join(", ")}.`);
  if (!offered.includes(name)) return notRun(`Refused: ${name} was not offered this turn, only ${offered.join(", ")}.`);
  const settled = reply.agent !== attempt.agent && settleInherited(attempt, gated.tool, open.effect, isFirst);
  return settled || runCall(attempt, gated, open);
}

/**
 * Gives each open call of the latest reply its result, in order, saving each as it comes. The same code serves a reply
 * that just arrived and one that an earlier attempt left. Returns an ending when a call has to stay open.
 */
export async function runOpenCalls(attempt: Attempt): Promise<Ending | undefined> {
  const reply = lastReply(attempt.transcript.messages);
  if (!reply) return undefined;
  for (const [index, open] of listOpenCalls(attempt.transcript.messages).entries()) {
    const settlement = await settleCall(attempt, reply, open, index === 0);
    if (attempt.role.tools.get(open.call.name)?.tool.effect !== "none") attempt.logAnswerFile(open.effect);
    if (settlement.status === "open") return settlement.ending;
    await saveResult(attempt, open.call, settlement);
  }
  return undefined;
}

/** Makes a call in the model's place. It is saved and run like any other, so it survives a crash. */
export async function callOnBehalf(attempt: Attempt, name: string, args: string): Promise<Ending | undefined> {
  const number = numberNextTurn(attempt.transcript.messages);
  const call = { kind: "tool_call", id: `own${String(number).padStart(6, "0")}`, name, arguments: args } as const;
  const turn = attempt.ledger.ensureTurnId(number, "unsynced");
  attempt.transcript.append({ role: "assistant", origin: "harness", turn, blocks: [call] });
  await attempt.fs.sync();
  return runOpenCalls(attempt);
}

import { gist, NO_BUS, NO_CHILDREN } from "@ancalagon/contracts";
import type { Role } from "@ancalagon/session";
import { admit, checkEvidence, perform, SUBMIT, type ToolContext } from "@ancalagon/tools";
import { digestOfOutput, type Call, type Memory } from "./memory.ts";

/** An ask as it would be made now. */
export type Occasion = Pick<ToolContext, "task" | "goal" | "input" | "workspace" | "signal" | "read">;

function contextFor(occasion: Occasion, tool: string): ToolContext {
  return {
    ...occasion,
    tool,
    callId: `recheck-${occasion.task}`,
    effectId: `recheck-${occasion.task}`,
    bus: NO_BUS,
    children: NO_CHILDREN,
    newsThrough: 0,
    rounds: [],
  };
}

async function changeIn(role: Role, call: Call, occasion: Occasion): Promise<string | undefined> {
  const gated = role.tools.get(call.name);
  if (gated?.tool.effect !== "none" || role.approve.includes(call.name)) {
    return `it called ${call.name}, which cannot be run again just to compare`;
  }
  const ctx = contextFor(occasion, call.name);
  const admission = await admit(gated, call.arguments, ctx);
  const { text } = admission.kind === "refused" ? admission.output : await perform(gated, admission.args, ctx);
  if (digestOfOutput(call.name, text) === call.output) return undefined;
  return `${call.name} ${gist(call.arguments, 200)} now gives something else`;
}

/**
 * Why a remembered answer may no longer hold, if it may not. The model's calls are made again, with no model: when each
 * gives what it gave before, a model would have just the same conversation. That covers whatever any tool read, listed,
 * searched or failed to find. Then the answer meets its quotes and its gates once more.
 */
export async function recheck(role: Role, memory: Memory, occasion: Occasion): Promise<string | undefined> {
  for (const call of memory.calls) {
    const change = await changeIn(role, call, occasion);
    if (change) return change;
  }
  const quote = (await checkEvidence(memory.answer, occasion.workspace)).find(({ status }) => status !== "intact");
  if (quote) return `its quote of ${quote.evidence?.path ?? "a file"} does not match (${quote.status})`;

  const submit = role.tools.get(SUBMIT);
  if (!submit || memory.submitted === undefined) return "its answer passed no gate";
  const admission = await admit(submit, memory.submitted, contextFor(occasion, SUBMIT));
  return admission.kind === "refused" ? `its answer is no longer accepted: ${gist(admission.output.text)}` : undefined;
}

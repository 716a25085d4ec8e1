import type { Child, Ending, Message } from "@ancalagon/contracts";
import { idling } from "@ancalagon/tools";
import { isInstruction, latestHandover } from "@ancalagon/transcript";

/** Whether the conversation was handed over, and nobody has said what to do since. Its summary is no instruction. */
export function awaitsOperator(messages: readonly Message[]): boolean {
  const handover = latestHandover(messages);
  return handover !== undefined && !messages.slice(handover.seq).some(isInstruction);
}

/** How an attempt ends while it awaits the operator, whatever woke it. */
export function handedOver(children: readonly Child[]): Ending {
  return { ...idling(children, "any"), summary: "handed over, and waiting for the operator" };
}

import { normalised, Receipt, Refusal } from "@ancalagon/contracts";
import { Finish } from "../core/tool.ts";
import { harnessTool } from "./harness-tool.ts";
import { requireChildrenSettled } from "./submit-tools.ts";

/** Ends a round of an experiment. */
export const submitReceipt = harnessTool("free", {
  name: "submit_receipt",
  description: "End this round by saying what you tried. Code then measures it, and tells you the verdict.",
  input: Receipt,
  async run(receipt, ctx) {
    await requireChildrenSettled(ctx);
    const hypothesis = normalised(receipt.hypothesis);
    const earlier = ctx.rounds.find((round) => round.receipt && normalised(round.receipt.hypothesis) === hypothesis);
    if (earlier)
      throw new Refusal(`Round ${earlier.number} tried that, and a repeat does not count. Try something new.`);
    return new Finish("Your receipt is recorded.", { kind: "idling", summary: "it submitted a receipt", receipt });
  },
});
